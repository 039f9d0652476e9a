// The synsets and senses one relation away from some senses.
// $senses = ["pwn30-dog%1:05:00::"]: ids of Sense nodes
UNWIND $senses AS id
MATCH (sense:Sense {id: id})
WITH id, sense
MATCH (sense)-[:IN_SYNSET]->(:Synset)-[edge]->(other:Synset)
OPTIONAL MATCH (other)<-[:IN_SYNSET]-(:Sense)<-[:HAS_SENSE]-(word:Word)
RETURN id AS sense_id, type(edge) AS relation, edge.borrowed IS NOT NULL AS borrowed,
  other.id AS neighbour, other.gloss AS gloss, collect(word.lemma) AS lemmas
UNION ALL
UNWIND $senses AS id
MATCH (sense:Sense {id: id})
WITH id, sense
MATCH (sense)-[edge]->(related:Sense)-[:IN_SYNSET]->(other:Synset)
MATCH (related)<-[:HAS_SENSE]-(word:Word)
RETURN id AS sense_id, type(edge) AS relation, edge.borrowed IS NOT NULL AS borrowed,
  other.id AS neighbour, other.gloss AS gloss, collect(word.lemma) AS lemmas
