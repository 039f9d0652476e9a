// The ILI concepts of some words. Two words that share one translate each other.
// $keys: lemmas in lower case without diacritics; $lang: their language
MATCH (word:Word)
WHERE word.key IN $keys AND word.lang = $lang
WITH word
MATCH (word)-[:HAS_SENSE]->(:Sense)-[:IN_SYNSET]->(:Synset)-[:HAS_ILI]->(ili:ILI)
RETURN DISTINCT word.key AS key, ili.id AS ili
