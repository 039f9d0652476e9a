// Every synset of a language, with its concept.
// $lang: the language
MATCH (synset:Synset)
WHERE synset.lang = $lang
OPTIONAL MATCH (synset)-[:HAS_ILI]->(ili:ILI)
RETURN synset.id AS id, synset.pos AS pos, synset.gloss AS gloss, synset.examples AS examples,
  synset.lexfile AS lexfile, synset.abstract AS abstract, ili.id AS ili, ili.count AS count
