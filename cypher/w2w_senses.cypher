// Every sense of a language, with its word, sense key and count.
// $lang: the language
MATCH (word:Word)-[:HAS_SENSE]->(sense:Sense)-[:IN_SYNSET]->(synset:Synset)
WHERE word.lang = $lang
RETURN word.lemma AS lemma, sense.key AS sense, sense.count AS count, synset.id AS synset
