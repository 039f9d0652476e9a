// How many relations of each type the synsets of a language have.
// $lang = "pl"
MATCH (:Synset {lang: $lang})-[relation]->(:Synset)
RETURN type(relation) AS relation, count(*) AS edges, count(relation.borrowed) AS borrowed
ORDER BY edges DESC, relation
