// Every sense of a language, with its word.
// $lang: the language
MATCH (word:Word)
WHERE word.lang = $lang
WITH word
MATCH (word)-[:HAS_SENSE]->(sense:Sense)-[:IN_SYNSET]->(synset:Synset)
RETURN word.lemma AS lemma, word.pos AS pos, sense.id AS id, synset.id AS synset, sense.key AS key,
  sense.rank AS rank, sense.count AS count, sense.gloss AS gloss, sense.examples AS examples
