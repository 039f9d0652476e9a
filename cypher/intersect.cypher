// The concepts that every one of several words can mean.
// $words: for each word, the ids of its senses
UNWIND range(0, size($words) - 1) AS word
UNWIND $words[word] AS id
MATCH (sense:Sense {id: id})
WITH word, sense
MATCH (sense)-[:IN_SYNSET]->(synset:Synset)-[:HAS_ILI]->(ili:ILI)
WITH ili.id AS ili, count(DISTINCT word) AS sharers, collect(DISTINCT synset.id) AS synsets
WHERE sharers = size($words)
RETURN ili, synsets
ORDER BY ili
