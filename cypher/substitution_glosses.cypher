// The definitions of some synsets and senses, in their own language.
// $synsets, $senses: ids
UNWIND $synsets AS id
MATCH (synset:Synset {id: id})
WHERE synset.gloss IS NOT NULL
RETURN id, synset.gloss AS gloss
UNION ALL
UNWIND $senses AS id
MATCH (sense:Sense {id: id})
WHERE sense.gloss IS NOT NULL
RETURN id, sense.gloss AS gloss
