// The opposites of a word.
// $lemma = "hot"
MATCH (:Word {lemma: $lemma})-[:HAS_SENSE]->(sense:Sense)-[:ANTONYM]->(:Sense)<-[:HAS_SENSE]-(opposite:Word)
RETURN sense.key AS sense, opposite.lemma AS antonym
ORDER BY sense, antonym
