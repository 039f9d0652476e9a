// The imported sources, with their versions, licences and counts.
// No parameters.
MATCH (lexicon:Lexicon)
RETURN lexicon.id AS id, lexicon.description AS description, lexicon.lang AS lang,
  lexicon.version AS version, lexicon.license AS license, lexicon.url AS url,
  lexicon.synsets AS synsets, lexicon.senses AS senses, lexicon.relations AS relations,
  lexicon.skipped AS skipped
ORDER BY id
