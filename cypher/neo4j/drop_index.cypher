// Drops the index in the slot.
// No parameters.
DROP INDEX `INDEX` IF EXISTS
