// The senses of a synset, with their words.
// $synset = "pwn30-02084071-n": its id
MATCH (synset:Synset {id: $synset})
WITH synset
MATCH (synset)<-[:IN_SYNSET]-(sense:Sense)<-[:HAS_SENSE]-(word:Word)
RETURN word.lang AS lang, word.lemma AS lemma, sense.id AS sense_id
ORDER BY sense_id
