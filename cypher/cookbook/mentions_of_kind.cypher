// The saved sentences, in any language, that mention any kind of a concept.
// $offset = "00015388-n": in WordNet 3.0; this one is animal
MATCH (:ILI {pwn30: $offset})<-[:HAS_ILI]-(root:Synset {lang: "en"})
MATCH (root)-[:HYPONYM*0..]->(kind:Synset)
WITH DISTINCT kind
MATCH (kind)-[:HAS_ILI]->(ili:ILI)
MATCH (ili)<-[:HAS_ILI]-(:Synset)<-[:REFERS_TO]-(mention:Mention)
MATCH (mention)<-[:HAS_MENTION]-(sentence:Sentence)<-[:HAS_SENTENCE]-(document:Document)
RETURN document.file AS file, sentence.number AS sentence, mention.text AS word, sentence.text AS text
ORDER BY file, sentence, word
