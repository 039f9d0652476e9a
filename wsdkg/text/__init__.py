"""From raw text to tagged sentences and the words to disambiguate."""
