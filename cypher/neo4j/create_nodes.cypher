// Creates nodes with the label in the slot.
// $rows: their properties
UNWIND $rows AS row
CREATE (node:`LABEL`)
SET node = row, node.wsdkg = true
RETURN collect(row.id) AS ids, collect(elementId(node)) AS elements
