// Every synset of some languages, with its ILI id.
// $langs: the languages
MATCH (synset:Synset)
WHERE synset.lang IN $langs
OPTIONAL MATCH (synset)-[:HAS_ILI]->(ili:ILI)
RETURN synset.id AS synset, ili.id AS ili
