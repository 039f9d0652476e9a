// The ILI concepts one link above others, in any wordnet. Adjectives have similar ones instead.
// $ilis: their ids
UNWIND $ilis AS id
MATCH (ili:ILI {id: id})
WITH ili
MATCH (ili)<-[:HAS_ILI]-(synset:Synset)
WITH ili, synset
MATCH (synset)-[link:HYPERNYM|INSTANCE_HYPERNYM|SIMILAR]->(above:Synset)
WHERE link.borrowed IS NULL  // a borrowed one may skip levels
WITH ili, above
MATCH (above)-[:HAS_ILI]->(parent:ILI)
RETURN DISTINCT ili.id AS ili, parent.id AS parent
