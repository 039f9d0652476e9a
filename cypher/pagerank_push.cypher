// One hop of personalised PageRank: each synset shares its mass among its neighbours.
// $frontier: [walk, synset, mass]; $sumo: whether SUMO concepts are neighbours;
// $least: the smallest share worth passing on. Masses are integers, so engines agree exactly.
UNWIND $frontier AS pushed
WITH pushed[0] AS walk, pushed[1] AS id, pushed[2] AS mass
MATCH (:Synset {id: id})-[edge]-(other)
WHERE other:Synset OR ($sumo AND other:Concept AND edge.inferred IS NULL)
WITH walk, id, mass, collect(DISTINCT other.id) AS others
WITH walk, others, mass / size(others) AS share
WHERE share >= $least
UNWIND others AS node
RETURN walk, node, sum(share) AS mass
