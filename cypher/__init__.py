"""Every query that wsdkg runs, one ``.cypher`` file each."""
