// The English gloss of concepts, for synsets that have none in their own language.
// $ilis: ILI ids
UNWIND $ilis AS id
MATCH (:ILI {id: id})<-[:HAS_ILI]-(synset:Synset)
WHERE synset.lang = 'en'
RETURN id AS ili, min(synset.gloss) AS gloss
