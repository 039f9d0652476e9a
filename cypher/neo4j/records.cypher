// The stored records of sources, or of saved results, in pieces.
// $saved: which of the two
MATCH (piece:WsdkgRecords)
WHERE (piece.collection IS NOT NULL) = $saved
RETURN coalesce(piece.collection, piece.source) AS owner, piece.data AS data
ORDER BY owner, piece.offset
