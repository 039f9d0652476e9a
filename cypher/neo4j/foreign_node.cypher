// One row if a node that wsdkg did not create has the label in the slot.
// No parameters.
MATCH (node:`LABEL`)
WHERE node.wsdkg IS NULL
RETURN 1 AS found
LIMIT 1
