"""Parallel text: word alignment (YAWA), sense transfer and wordnet validation."""
