// Creates nodes with no label, which keeps them out of users' queries until the swap.
// $rows: their properties
UNWIND $rows AS row
CREATE (node)
SET node = row, node.wsdkg = true
RETURN collect(elementId(node)) AS elements
