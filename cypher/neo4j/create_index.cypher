// Indexes the property in the slot.
// No parameters.
CREATE INDEX `INDEX` IF NOT EXISTS FOR (node:`LABEL`) ON (node.`PROPERTY`)
