// The format and version of the loaded graph, and the relationship types that wsdkg created.
// No parameters.
MATCH (state:WsdkgState)
RETURN state.format AS format, state.schema AS schema, state.version AS version, state.types AS types
