// Frees a GDS projection.
// $graph: its name
CALL gds.graph.drop($graph, false) YIELD graphName
RETURN graphName
