// Creates relationships of the type in the slot.
// $rows: [start element, end element, properties]
UNWIND $rows AS row
MATCH (start) WHERE elementId(start) = row[0]
MATCH (end) WHERE elementId(end) = row[1]
CREATE (start)-[edge:`TYPE`]->(end)
SET edge = row[2]
