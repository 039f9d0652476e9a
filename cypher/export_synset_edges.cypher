// What the synsets of a language point at: synsets, concepts, SUMO concepts and domains.
// $lang: the language
MATCH (synset:Synset)
WHERE synset.lang = $lang
WITH synset
MATCH (synset)-[edge]->(other)
WHERE (other:Synset OR other:ILI OR other:Concept OR other:Domain) AND type(edge) <> 'HAS_ILI'
RETURN synset.id AS source, type(edge) AS relation, other.id AS target, edge.kind AS kind,
  coalesce(edge.borrowed, edge.inferred, false) AS derived
