// The words of one language for every kind of a concept, by the English hierarchy.
// $offset = "00015388-n": in WordNet 3.0
// $lang = "pl"
MATCH (:ILI {pwn30: $offset})<-[:HAS_ILI]-(root:Synset {lang: "en"})
MATCH (root)-[:HYPONYM*]->(kind:Synset)
WITH DISTINCT kind
MATCH (kind)-[:HAS_ILI]->(ili:ILI)
MATCH (ili)<-[:HAS_ILI]-(:Synset {lang: $lang})<-[:IN_SYNSET]-(:Sense)<-[:HAS_SENSE]-(word:Word)
RETURN DISTINCT word.lemma AS lemma
ORDER BY lemma
