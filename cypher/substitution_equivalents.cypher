// The English synsets that share an ILI with some synsets.
// $ids: synset ids
UNWIND $ids AS id
MATCH (:Synset {id: id})-[:HAS_ILI]->(ili:ILI)
MATCH (ili)<-[:HAS_ILI]-(english:Synset)
WHERE english.lang = 'en'
RETURN id, english.id AS english
