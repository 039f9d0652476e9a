// A synset's gloss and the synsets one relation away, even if it has no words.
// $synset = "pwn30-02084071-n": its id
MATCH (synset:Synset {id: $synset})
WITH synset
OPTIONAL MATCH (synset)-[edge]->(other:Synset)
OPTIONAL MATCH (other)<-[:IN_SYNSET]-(:Sense)<-[:HAS_SENSE]-(word:Word)
RETURN synset.lang AS lang, synset.gloss AS own_gloss, type(edge) AS relation,
  edge.borrowed IS NOT NULL AS borrowed, other.id AS neighbour, other.gloss AS gloss,
  collect(word.lemma) AS lemmas
ORDER BY relation, neighbour
