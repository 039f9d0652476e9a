// One hop of personalised PageRank out of SUMO concepts.
// $frontier: [walk, concept, mass]; $lang: the walk's language; $least: as in pagerank_push
UNWIND $frontier AS pushed
WITH pushed[0] AS walk, pushed[1] AS id, pushed[2] AS mass
MATCH (:Concept {id: id})-[edge]-(other)
WHERE other:Concept OR (other.lang = $lang AND edge.inferred IS NULL)
WITH walk, id, mass, collect(DISTINCT other.id) AS others
WITH walk, others, mass / size(others) AS share
WHERE share >= $least
UNWIND others AS node
RETURN walk, node, sum(share) AS mass
