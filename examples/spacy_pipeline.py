"""Add senses to a spaCy pipeline, store the documents, and read the senses back."""

import spacy
from spacy.tokens import DocBin

TEXTS = ["The bank gave up its credit cards.", "We had ice cream on the bank of the river."]

nlp = spacy.blank("en")  # or a trained pipeline, such as spacy.load("en_core_web_md")
nlp.add_pipe("wsdkg")
stored = DocBin(docs=nlp.pipe(TEXTS)).to_bytes()

for doc in DocBin().from_bytes(stored).get_docs(nlp.vocab):
    print(doc)
    for span in doc.spans["senses"]:
        print(f"  {span.text:14} {span.label_}  {span._.sense.gloss}")
