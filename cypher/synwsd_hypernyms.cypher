// The hypernyms of every synset of a language, and the adjectives similar to it.
// $lang: the language
MATCH (synset:Synset)-[edge:HYPERNYM|INSTANCE_HYPERNYM|SIMILAR]->(other:Synset)
WHERE synset.lang = $lang
RETURN synset.id AS synset, other.id AS other, type(edge) = 'SIMILAR' AS similar
