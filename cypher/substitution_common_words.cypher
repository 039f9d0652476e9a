// A language's lemmas, from those of the commonest concepts down.
// $lang: the language; $limit: how many
MATCH (word:Word)
WHERE word.lang = $lang
WITH word
MATCH (word)-[:HAS_SENSE]->(:Sense)-[:IN_SYNSET]->(synset:Synset)
OPTIONAL MATCH (synset)-[:HAS_ILI]->(ili:ILI)
WITH word.lemma AS lemma, sum(coalesce(ili.count, 0)) AS uses
RETURN lemma, uses
ORDER BY uses DESC, lemma
LIMIT $limit
