// Gives nodes the label in the slot.
// $elements: the nodes
UNWIND $elements AS element
MATCH (node) WHERE elementId(node) = element
SET node:`LABEL`
