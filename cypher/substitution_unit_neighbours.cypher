// The lemmas of the lexical units related to some senses.
// $ids: sense ids; $outward, $inward: the relationship types to follow in each direction
UNWIND $ids AS id
MATCH (:Sense {id: id})-[edge]->(other:Sense)
WHERE type(edge) IN $outward
MATCH (other)<-[:HAS_SENSE]-(word:Word)
RETURN id, type(edge) AS relation, word.lemma AS lemma
UNION ALL
UNWIND $ids AS id
MATCH (:Sense {id: id})<-[edge]-(other:Sense)
WHERE type(edge) IN $inward
MATCH (other)<-[:HAS_SENSE]-(word:Word)
RETURN id, type(edge) AS relation, word.lemma AS lemma
