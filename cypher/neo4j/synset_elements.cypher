// The elements of some synsets.
// $ids: synset ids
UNWIND $ids AS id
MATCH (synset:Synset {id: id})
RETURN id, elementId(synset) AS element
