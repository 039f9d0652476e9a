// The relations of some languages between synsets, between their senses, and to the ILI.
// $langs: the languages
MATCH (synset:Synset)-[edge]->(other:Synset)
WHERE synset.lang IN $langs AND edge.borrowed IS NULL
RETURN synset.id AS source, type(edge) AS relation, other.id AS target
UNION ALL
MATCH (sense:Sense)-[edge]->(other:Sense)
WITH sense, edge, other
MATCH (sense)-[:IN_SYNSET]->(synset:Synset)
WHERE synset.lang IN $langs
MATCH (other)-[:IN_SYNSET]->(far:Synset)
RETURN synset.id AS source, type(edge) AS relation, far.id AS target
UNION ALL
MATCH (synset:Synset)-[edge]->(ili:ILI)
WHERE synset.lang IN $langs AND type(edge) <> 'HAS_ILI'
RETURN synset.id AS source, type(edge) AS relation, ili.id AS target
