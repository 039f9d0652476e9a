// The nearest concept above two others.
// $first = "02084071-n": in WordNet 3.0
// $second = "02121620-n"
MATCH (:ILI {pwn30: $first})<-[:HAS_ILI]-(one:Synset {lang: "en"})
MATCH up = (one)-[:HYPERNYM*]->(above:Synset)
WITH above, min(length(up)) AS steps
MATCH (:ILI {pwn30: $second})<-[:HAS_ILI]-(other:Synset {lang: "en"})
MATCH down = (other)-[:HYPERNYM*]->(shared:Synset)
WHERE shared.id = above.id
RETURN above.id AS synset, above.gloss AS gloss, steps + length(down) AS distance
ORDER BY distance, synset
LIMIT 1
