"""Print the sense of each word of three sentences, whose languages are detected."""

import wsdkg

TEXTS = [
    "She sat on the bank of the river and watched her dog.",
    "Na wzgórzu nad rzeką stoi średniowieczny zamek.",
    "Bătrânul stătea pe o bancă din parc, lângă câinele său.",
]

wsd = wsdkg.load()
for document in wsd.pipe(TEXTS):
    print(f"[{document.lang}] {document.text}")
    for word in document.words:
        print(f"  {word.text:16} {word.score:4.0%}  {word.choice.synset}  {word.choice.gloss}")
