// The words with the most senses.
// $lang = "ro"
MATCH (word:Word {lang: $lang})-[:HAS_SENSE]->(sense:Sense)
RETURN word.lemma AS lemma, word.pos AS pos, count(sense) AS senses
ORDER BY senses DESC, lemma, pos
LIMIT 20
