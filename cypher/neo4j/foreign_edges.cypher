// Relationships that the user attached to our nodes with the label in the slot.
// $types: the relationship types that wsdkg created; $collection: only its nodes, unless null
MATCH (ours:`LABEL`)
WHERE ours.wsdkg AND ($collection IS NULL OR ours.collection = $collection)
MATCH (ours)-[edge]-(other)
WHERE NOT type(edge) IN $types OR other.wsdkg IS NULL
RETURN elementId(edge) AS element, type(edge) AS type,
  [node IN [startNode(edge), endNode(edge)] | {
    element: elementId(node), labels: labels(node), id: node.id,
    replaced: node.wsdkg AND ($collection IS NULL OR node.collection = $collection)
  }] AS ends
