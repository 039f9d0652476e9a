// Keeps a node that the new graph lacks, because a relationship of the user's needs it.
// $element: the node
MATCH (node) WHERE elementId(node) = $element
REMOVE node:`LABEL`, node.wsdkg
SET node:WsdkgKept
