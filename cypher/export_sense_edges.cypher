// The relations from the senses of a language to other senses.
// $lang: the language
MATCH (word:Word)
WHERE word.lang = $lang
WITH word
MATCH (word)-[:HAS_SENSE]->(sense:Sense)-[edge]->(other:Sense)
RETURN sense.id AS source, type(edge) AS relation, other.id AS target
