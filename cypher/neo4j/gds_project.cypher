// Projects one language for GDS, with a node for each walk that points at its seeds.
// $graph: the projection's name; $lang; $sumo: whether to include SUMO;
// $seeds: [walk's node, synset, weight]
CALL () {
  MATCH (one:Synset {lang: $lang})-[edge]-(other)
  WHERE other:Synset OR ($sumo AND other:Concept AND edge.inferred IS NULL)
  RETURN DISTINCT id(one) AS source, id(other) AS target, 1.0 AS weight
  UNION ALL
  MATCH (one:Concept)-[edge]-(other)
  WHERE $sumo AND (other:Concept OR (other.lang = $lang AND edge.inferred IS NULL))
  RETURN DISTINCT id(one) AS source, id(other) AS target, 1.0 AS weight
  UNION ALL
  UNWIND $seeds AS seed
  MATCH (synset:Synset {id: seed[1]})
  RETURN seed[0] AS source, id(synset) AS target, toFloat(seed[2]) AS weight
}
WITH gds.graph.project($graph, source, target, {relationshipProperties: {weight: weight}}) AS made
RETURN made.nodeCount AS nodes
