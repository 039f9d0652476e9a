// Swaps one label for another.
// No parameters.
MATCH (node:`LABEL`)
REMOVE node:`LABEL`
SET node:`NEW`
