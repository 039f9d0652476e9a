// Every synset of a language, with its concept and how many of the wordnet's own relations leave it.
// $lang: the language
MATCH (synset:Synset)
WHERE synset.lang = $lang
OPTIONAL MATCH (synset)-[edge]->(:Synset)
WHERE NOT type(edge) IN ['COLLOCATION', 'GLOSS_LINK']
WITH synset, count(edge) AS relations
OPTIONAL MATCH (synset)-[:HAS_ILI]->(ili:ILI)
RETURN synset.id AS synset, ili.id AS ili, coalesce(synset.lexfile, synset.pos) AS field, relations
