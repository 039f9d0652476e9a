// Deletes a staged or replaced generation, a batch at a time.
// No parameters.
MATCH (node)
WHERE (node:WsdkgOld OR NOT node:%) AND node.wsdkg = true
CALL (node) { DETACH DELETE node } IN TRANSACTIONS OF 10000 ROWS
