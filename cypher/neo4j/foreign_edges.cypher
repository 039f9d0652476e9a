// Relationships that the user attached to nodes with the label in the slot.
// $types: the relationship types that wsdkg created
MATCH (:`LABEL`)-[edge]-(other)
WHERE NOT type(edge) IN $types OR other.wsdkg IS NULL
RETURN elementId(edge) AS element, type(edge) AS type,
  [node IN [startNode(edge), endNode(edge)] |
    {element: elementId(node), labels: labels(node), id: node.id}] AS ends
