"""Count the SUMO concepts of nouns: python examples/count_concepts.py [FILE_OR_FOLDER ...]"""

import sys

import wsdkg
from wsdkg.integrations.frames import to_dataframe

SAMPLE = ["The dog chased a mouse along the river bank.", "The bank lent us money for a computer."]

wsd = wsdkg.load(inventory="sumo")
words = to_dataframe(wsd.files(*sys.argv[1:]) if sys.argv[1:] else wsd.pipe(SAMPLE))
nouns = words[words["pos"] == "n"]
counts = nouns.groupby("sumo")["lemma"].agg(mentions="size", lemmas="nunique")
print(counts.nlargest(20, "mentions"))
