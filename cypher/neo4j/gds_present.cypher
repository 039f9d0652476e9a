// One row if the server has Graph Data Science.
// No parameters.
SHOW PROCEDURES YIELD name
WHERE name = 'gds.pageRank.stream'
RETURN name
