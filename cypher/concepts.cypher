// The SUMO concepts in the graph.
// No parameters.
MATCH (concept:Concept)
RETURN concept.id AS id
