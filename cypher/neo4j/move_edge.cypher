// Gives a relationship new ends.
// $element: the relationship; $start, $end: the nodes
MATCH ()-[old]->() WHERE elementId(old) = $element
MATCH (start) WHERE elementId(start) = $start
MATCH (end) WHERE elementId(end) = $end
CREATE (start)-[new:`TYPE`]->(end)
SET new = properties(old)
DELETE old
