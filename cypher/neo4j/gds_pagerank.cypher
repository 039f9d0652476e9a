// Personalised PageRank by GDS, read at some synsets.
// $graph: the projection; $walk: the node to start from; $synsets; $damping; $hops
MATCH (synset:Synset) WHERE synset.id IN $synsets
WITH collect(id(synset)) AS wanted
CALL gds.pageRank.stream($graph, {
  sourceNodes: [$walk], dampingFactor: $damping, maxIterations: $hops + 2, tolerance: 1e-12,
  relationshipWeightProperty: 'weight'
}) YIELD nodeId, score
WHERE score > 0 AND nodeId IN wanted
RETURN gds.util.asNode(nodeId).id AS node, score AS mass
