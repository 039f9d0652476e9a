"""A document as a notebook shows it."""

from __future__ import annotations

from dataclasses import replace
from html import escape
from itertools import takewhile

from wsdkg.document import Document
from wsdkg.formats import html

_CHARACTERS = 20_000  # a whole book would freeze the page and swell the notebook's file
_ROWS = 30


def _beginning(document: Document) -> Document:
    end = document.offset + _CHARACTERS
    sentences = []
    for sentence in takewhile(lambda each: each.tokens[0].start < end, document.sentences):
        targets = [target for target in sentence.targets if target.end <= end]
        sentences.append(replace(sentence, targets=targets))
    return replace(document, text=document.text[:_CHARACTERS], sentences=sentences)


def show(document: Document) -> str:
    """Return the text with its senses, and a table of the first words.

    The table is what remains where a viewer strips styles, as with an untrusted notebook.
    """
    words = document.words
    rows = ["<tr><th>word</th><th>lemma</th><th>synset</th><th>score</th><th>gloss</th></tr>"]
    for word in words[:_ROWS]:
        synset, gloss = (word.choice.synset, word.choice.gloss or "") if word.choice else ("", "")
        cells = word.text, f"{word.lemma} ({word.pos})", synset, f"{word.score:.0%}", gloss
        row = "".join(f'<td style="text-align: left">{escape(cell)}</td>' for cell in cells)
        rows.append(f"<tr>{row}</tr>")
    cut = "…" if len(document.text) > _CHARACTERS else ""
    more = f"<p>{len(words) - _ROWS:,} more in to_dataframe()</p>" if len(words) > _ROWS else ""
    return (  # the classes keep MathJax from reading "$5 or $6" as a formula
        f'{html.STYLE}<div class="tex2jax_ignore mathjax_ignore">'
        f"<p>{html.fragment(_beginning(document), explain=True)}{cut}</p>"
        f"<table>{''.join(rows)}</table>{more}</div>"
    )
