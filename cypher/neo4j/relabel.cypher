// Swaps one label for another, on the nodes that wsdkg created.
// No parameters.
MATCH (node:`LABEL`)
WHERE node.wsdkg
REMOVE node:`LABEL`
SET node:`NEW`
