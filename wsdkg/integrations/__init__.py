"""Results as other libraries have them: spaCy, pandas, wn and NLTK."""
