"""Readers that turn lexicon files into records, and the loader that puts them in a graph."""
