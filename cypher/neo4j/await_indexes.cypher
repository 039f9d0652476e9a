// Waits until the indexes answer.
// No parameters.
CALL db.awaitIndexes(3600)
