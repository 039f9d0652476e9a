// Those of some synsets that the graph has.
// $ids: synset ids
UNWIND $ids AS id
MATCH (synset:Synset {id: id})
RETURN synset.id AS id
