// The words of some synsets, the commonest first.
// $synsets = ["pwn30-02084071-n"]: their ids
UNWIND $synsets AS id
MATCH (synset:Synset {id: id})
WITH id, synset
MATCH (synset)<-[:IN_SYNSET]-(sense:Sense)<-[:HAS_SENSE]-(word:Word)
RETURN id AS synset, word.lemma AS lemma, word.lang AS lang, coalesce(sense.count, 0) AS tags
ORDER BY synset, tags DESC, lemma
