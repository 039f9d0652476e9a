// The SUMO concepts of a word, and where each label comes from.
// $lemma = "pies"
MATCH (:Word {lemma: $lemma})-[:HAS_SENSE]->(:Sense)-[:IN_SYNSET]->(synset:Synset)-[mapping:MAPS_TO]->(concept:Concept)
RETURN synset.id AS synset, concept.id AS concept, mapping.kind AS kind,
  mapping.borrowed IS NOT NULL AS borrowed, mapping.inferred IS NOT NULL AS inferred
ORDER BY synset, concept
