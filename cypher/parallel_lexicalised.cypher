// Which of some ILI concepts have a word in a language.
// $ilis: their ids; $lang: the language
UNWIND $ilis AS id
MATCH (ili:ILI {id: id})
WITH ili
MATCH (ili)<-[:HAS_ILI]-(synset:Synset)
WHERE synset.lang = $lang
WITH ili, synset
MATCH (synset)<-[:IN_SYNSET]-(:Sense)
RETURN DISTINCT ili.id AS ili
