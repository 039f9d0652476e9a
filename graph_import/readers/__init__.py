"""One reader for each file format: a file in, plain records out."""
