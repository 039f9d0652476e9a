// The parts of what a word can mean.
// $lemma = "computer"
MATCH (:Word {lemma: $lemma})-[:HAS_SENSE]->(:Sense)-[:IN_SYNSET]->(whole:Synset)-[:MERO_PART]->(part:Synset)
MATCH (part)<-[:IN_SYNSET]-(:Sense)<-[:HAS_SENSE]-(word:Word)
RETURN whole.id AS whole, part.id AS part, min(word.lemma) AS lemma
ORDER BY whole, part
