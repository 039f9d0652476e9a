// The senses of a word, commonest first.
// $lemma = "bank"
// $lang = "en"
MATCH (word:Word {lemma: $lemma, lang: $lang})-[:HAS_SENSE]->(sense:Sense)-[:IN_SYNSET]->(synset:Synset)
RETURN word.pos AS pos, sense.rank AS rank, synset.id AS synset, synset.gloss AS gloss
ORDER BY pos, rank, synset
