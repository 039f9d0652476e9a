// Every sense of a language that has an ILI concept, for training the encoder.
// $lang: the language
MATCH (word:Word)-[:HAS_SENSE]->(sense:Sense)-[:IN_SYNSET]->(synset:Synset)-[:HAS_ILI]->(ili:ILI)
WHERE word.lang = $lang
RETURN ili.id AS ili, word.lemma AS lemma, word.pos AS pos, sense.id AS id, sense.key AS key,
  sense.rank AS rank, sense.count AS count
