// Deletes one collection of saved results.
// $collection: its name
MATCH (node)
WHERE (node:Document OR node:Sentence OR node:Mention) AND node.collection = $collection
DETACH DELETE node
