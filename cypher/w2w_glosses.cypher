// The definition of every synset of a language.
// $lang: the language
MATCH (synset:Synset)
WHERE synset.lang = $lang AND synset.gloss IS NOT NULL
RETURN synset.id AS synset, synset.gloss AS gloss
