// The SUMO concepts and domains of senses that gold sets name.
// $names: sense keys or WordNet 3.0 offsets
UNWIND $names AS sense
MATCH (:ILI {pwn30: sense})<-[:HAS_ILI]-(:Synset)-[edge:MAPS_TO|IN_DOMAIN]->(node)
RETURN sense, type(edge) AS relation, node.id AS id
UNION
UNWIND $names AS sense
MATCH (:Sense {key: sense})-[:IN_SYNSET]->(:Synset)-[edge:MAPS_TO|IN_DOMAIN]->(node)
RETURN sense, type(edge) AS relation, node.id AS id
