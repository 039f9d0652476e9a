// The multiword lemmas that begin with some words.
// $firsts: words in lower case without diacritics; $lang: their language
UNWIND $firsts AS first
MATCH (word:Word {first: first})
WHERE word.lang = $lang
RETURN DISTINCT first, word.key AS key, word.pos AS pos
