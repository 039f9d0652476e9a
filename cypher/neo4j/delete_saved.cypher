// Deletes the nodes, with the label in the slot, of one collection of saved results.
// $collection: its name
MATCH (node:`LABEL` {collection: $collection})
WHERE node.wsdkg
DETACH DELETE node
