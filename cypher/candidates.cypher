// Every sense of some words, one row for each of its domains.
// $keys: lemmas in lower case without diacritics; $lang: their language
UNWIND $keys AS key
MATCH (word:Word {key: key})
WHERE word.lang = $lang
MATCH (word)-[:HAS_SENSE]->(sense:Sense)-[:IN_SYNSET]->(synset:Synset)
WHERE synset.abstract IS NULL
OPTIONAL MATCH (synset)-[:HAS_ILI]->(ili:ILI)
OPTIONAL MATCH (synset)-[mapping:MAPS_TO]->(concept:Concept)
OPTIONAL MATCH (synset)-[:IN_DOMAIN]->(domain:Domain)
RETURN key, word.lemma AS lemma, word.pos AS pos, sense.id AS sense_id, sense.key AS sense,
  sense.rank AS rank, sense.count AS count, synset.id AS synset,
  coalesce(sense.gloss, synset.gloss) AS gloss, ili.id AS ili, ili.pwn30 AS pwn30,
  ili.count AS concept_count, concept.id AS sumo, mapping.kind AS sumo_kind,
  domain.id AS domain, sense.literal AS literal
