// The gloss and examples of every synset of a language that has an ILI concept.
// $lang: the language
MATCH (synset:Synset)-[:HAS_ILI]->(ili:ILI)
WHERE synset.lang = $lang
RETURN ili.id AS ili, ili.pwn30 AS pwn30, synset.id AS id, synset.pos AS pos,
  synset.lexfile AS lexfile, synset.gloss AS gloss, synset.examples AS examples
