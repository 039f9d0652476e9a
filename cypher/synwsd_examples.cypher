// The example sentences of every synset of a language that has some.
// $lang: the language
MATCH (synset:Synset)
WHERE synset.lang = $lang AND synset.examples IS NOT NULL
RETURN synset.id AS synset, synset.examples AS examples
ORDER BY synset
