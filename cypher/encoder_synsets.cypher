// The words and gloss of some synsets, one row for each word.
// $ids: synset ids
UNWIND $ids AS id
MATCH (synset:Synset {id: id})<-[:IN_SYNSET]-(sense:Sense)<-[:HAS_SENSE]-(word:Word)
RETURN id, word.lemma AS lemma, coalesce(synset.gloss, sense.gloss) AS gloss
