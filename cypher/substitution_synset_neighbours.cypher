// The lemmas of some synsets and of the synsets related to them.
// $ids: synset ids; $outward, $inward: the relationship types to follow in each direction
UNWIND $ids AS id
MATCH (synset:Synset {id: id})
WITH id, synset
MATCH (synset)<-[:IN_SYNSET]-(:Sense)<-[:HAS_SENSE]-(word:Word)
RETURN id, 'SYNONYM' AS relation, word.lemma AS lemma
UNION ALL
UNWIND $ids AS id
MATCH (:Synset {id: id})-[edge]->(other:Synset)
WHERE type(edge) IN $outward
MATCH (other)<-[:IN_SYNSET]-(:Sense)<-[:HAS_SENSE]-(word:Word)
RETURN id, type(edge) AS relation, word.lemma AS lemma
UNION ALL
UNWIND $ids AS id
MATCH (:Synset {id: id})<-[edge]-(other:Synset)
WHERE type(edge) IN $inward
MATCH (other)<-[:IN_SYNSET]-(:Sense)<-[:HAS_SENSE]-(word:Word)
RETURN id, type(edge) AS relation, word.lemma AS lemma
