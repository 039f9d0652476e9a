// The synsets whose definition contains some text.
// $text = "money"
MATCH (synset:Synset)
WHERE synset.gloss CONTAINS $text
RETURN synset.id AS synset, synset.gloss AS gloss
ORDER BY synset
LIMIT 50
