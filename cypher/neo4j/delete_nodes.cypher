// Deletes a staged or replaced generation, a batch at a time.
// No parameters.
MATCH (node:`LABEL`)
WHERE node.wsdkg
CALL (node) { DETACH DELETE node } IN TRANSACTIONS OF 10000 ROWS
