// The translations of a word, concept by concept.
// $lemma = "zamek"
// $from = "pl"
// $to = "en"
MATCH (:Word {lemma: $lemma, lang: $from})-[:HAS_SENSE]->(:Sense)-[:IN_SYNSET]->(:Synset)-[:HAS_ILI]->(ili:ILI)
MATCH (ili)<-[:HAS_ILI]-(synset:Synset {lang: $to})<-[:IN_SYNSET]-(:Sense)<-[:HAS_SENSE]-(word:Word)
RETURN ili.id AS ili, word.lemma AS translation, synset.gloss AS gloss
ORDER BY ili, translation
