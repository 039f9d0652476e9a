// The saved results, with their sizes.
// No parameters.
MATCH (document:Document)
WHERE document.collection IS NOT NULL AND document.mentions IS NOT NULL
RETURN document.collection AS collection, count(document) AS documents,
  sum(document.mentions) AS mentions
ORDER BY collection
