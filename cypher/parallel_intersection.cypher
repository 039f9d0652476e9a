// The senses that words share with their translations: synsets of the same ILI concept.
// $pairs: maps of a number, the word's synsets (ours) and its translation's (theirs)
UNWIND $pairs AS pair
UNWIND pair.ours AS id
MATCH (ours:Synset {id: id})
WITH pair, ours
MATCH (ours)-[:HAS_ILI]->(ili:ILI)
WITH pair, ours, ili
MATCH (ili)<-[:HAS_ILI]-(theirs:Synset)
WHERE theirs.id IN pair.theirs
RETURN pair.number AS number, ours.id AS ours, theirs.id AS theirs
