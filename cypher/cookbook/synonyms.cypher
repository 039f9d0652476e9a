// The words that share a synset with a word.
// $lemma = "dog"
// $lang = "en"
MATCH (word:Word {lemma: $lemma, lang: $lang})-[:HAS_SENSE]->(:Sense)-[:IN_SYNSET]->(synset:Synset)
MATCH (synset)<-[:IN_SYNSET]-(:Sense)<-[:HAS_SENSE]-(synonym:Word)
WHERE synonym.lemma <> word.lemma
RETURN synset.id AS synset, synonym.lemma AS synonym
ORDER BY synset, synonym
