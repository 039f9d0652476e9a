// What each imported source holds besides synsets, senses and relations, as JSON.
// No parameters.
MATCH (lexicon:Lexicon)
RETURN lexicon.id AS id, lexicon.counts AS counts
ORDER BY id
