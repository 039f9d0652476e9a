// What some synsets point at: other synsets, directly or through senses, and concepts inexactly.
// $ids: synset ids
UNWIND $ids AS id
MATCH (:Synset {id: id})-[edge]->(other:Synset)
OPTIONAL MATCH (other)-[:HAS_ILI]->(ili:ILI)
RETURN id, type(edge) AS relation, other.id AS other,
  coalesce(ili.pwn30, ili.id) AS concept
UNION ALL
UNWIND $ids AS id
MATCH (:Synset {id: id})<-[:IN_SYNSET]-(:Sense)-[edge]->(:Sense)-[:IN_SYNSET]->(other:Synset)
OPTIONAL MATCH (other)-[:HAS_ILI]->(ili:ILI)
RETURN id, type(edge) AS relation, other.id AS other,
  coalesce(ili.pwn30, ili.id) AS concept
UNION ALL
UNWIND $ids AS id
MATCH (:Synset {id: id})-[edge]->(ili:ILI)
WHERE type(edge) <> 'HAS_ILI'
RETURN id, type(edge) AS relation, null AS other,
  coalesce(ili.pwn30, ili.id) AS concept
