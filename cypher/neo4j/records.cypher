// The stored records of every source, in pieces.
// No parameters.
MATCH (piece:WsdkgRecords)
RETURN piece.source AS source, piece.data AS data
ORDER BY piece.source, piece.offset
