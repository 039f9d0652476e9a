// The words that two languages spell alike for the same concept.
// $first = "en"
// $second = "pl"
MATCH (other:Word {lang: $second})
WITH other, other.lemma AS lemma
MATCH (word:Word {lemma: lemma})
WHERE word.lang = $first
MATCH (word)-[:HAS_SENSE]->(:Sense)-[:IN_SYNSET]->(:Synset)-[:HAS_ILI]->(ili:ILI)
WITH other, lemma, collect(ili.id) AS meanings
MATCH (other)-[:HAS_SENSE]->(:Sense)-[:IN_SYNSET]->(:Synset)-[:HAS_ILI]->(shared:ILI)
WHERE shared.id IN meanings
RETURN DISTINCT lemma
ORDER BY lemma
