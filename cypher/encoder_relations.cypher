// Every relation of a language, between synsets or their senses, as a pair of synsets.
// $lang: the language
MATCH (synset:Synset)-[edge]->(other:Synset)
WHERE synset.lang = $lang
RETURN synset.id AS source, type(edge) AS relation, other.id AS target
UNION ALL
MATCH (synset:Synset)<-[:IN_SYNSET]-(:Sense)-[edge]->(:Sense)-[:IN_SYNSET]->(other:Synset)
WHERE synset.lang = $lang
RETURN synset.id AS source, type(edge) AS relation, other.id AS target
