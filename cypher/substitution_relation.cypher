// One row if the graph has a relation of some type between synsets or senses.
// $relation: the relationship type
MATCH (:Synset)-[edge]->(:Synset)
WHERE type(edge) = $relation
RETURN type(edge) AS relation LIMIT 1
UNION
MATCH (:Sense)-[edge]->(:Sense)
WHERE type(edge) = $relation
RETURN type(edge) AS relation LIMIT 1
