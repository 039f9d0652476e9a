// Takes the label in the slot off wsdkg's nodes. One with a label of the user's is marked as old.
// No parameters.
MATCH (node:`LABEL`)
WHERE node.wsdkg
REMOVE node:`LABEL`
WITH node
WHERE size(labels(node)) > 0
SET node:WsdkgOld
