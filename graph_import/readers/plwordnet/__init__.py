"""plWordNet in each of its formats."""
