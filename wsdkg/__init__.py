"""Word sense disambiguation over wordnets in a Cypher graph."""
