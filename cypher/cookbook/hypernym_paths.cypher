// The paths from a concept to the top of the hierarchy, to draw or save as GraphML.
// $offset = "02084071-n": in WordNet 3.0
MATCH (:ILI {pwn30: $offset})<-[:HAS_ILI]-(synset:Synset {lang: "en"})
MATCH path = (synset)-[:HYPERNYM*]->(top:Synset)
WHERE NOT EXISTS { (top)-[:HYPERNYM]->() }
RETURN path
ORDER BY length(path)
