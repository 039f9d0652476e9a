// Each sense of a word, with its synonyms, translations, SUMO concept and domains.
// $key = "bank": the lemma in lower case without diacritics
// $lang = null: its language, or null for any
MATCH (word:Word {key: $key})
WHERE $lang IS NULL OR word.lang = $lang
MATCH (word)-[:HAS_SENSE]->(sense:Sense)-[:IN_SYNSET]->(synset:Synset)
OPTIONAL MATCH (synset)<-[:IN_SYNSET]-(:Sense)<-[:HAS_SENSE]-(synonym:Word)
WITH word, sense, synset, collect(DISTINCT synonym.lemma) AS synonyms
OPTIONAL MATCH (synset)-[:HAS_ILI]->(:ILI)<-[:HAS_ILI]-(other:Synset)<-[:IN_SYNSET]-(:Sense)<-[:HAS_SENSE]-(translation:Word)
WHERE other.lang <> word.lang
WITH word, sense, synset, synonyms,
  collect(DISTINCT translation.lang + ":" + translation.lemma) AS translations
RETURN word.lang AS lang, word.lemma AS lemma, sense.id AS sense_id, synonyms, translations
