// The ILI concepts that synsets stand for, or that they lie one link from.
// $synsets: their ids
UNWIND $synsets AS id
MATCH (synset:Synset {id: id})
WITH synset
MATCH (synset)-[link:HAS_ILI|EQ_HYPERNYM|EQ_HYPONYM|EQ_NEAR_SYNONYM|EQ_RELATED]->(ili:ILI)
RETURN DISTINCT synset.id AS synset, ili.id AS ili, type(link) = 'HAS_ILI' AS exact
