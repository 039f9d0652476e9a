"""The lexicons that ``wsdkg import`` loads when it is given none."""

from __future__ import annotations

from collections.abc import Iterator

from wsdkg.graph_import import omw, princeton, rowordnet
from wsdkg.graph_import.downloads import nltk_corpus, rowordnet_pickle
from wsdkg.graph_import.records import About, Source
from wsdkg.progress import log


def default_sources() -> Iterator[Source]:
    """Yield Princeton WordNet 3.0, RoWordNet and the two halves of the Polish wordnet."""
    wordnet, open_wordnets = nltk_corpus("wordnet"), nltk_corpus("omw-1.4")
    wiktionary, romanian = nltk_corpus("extended_omw"), rowordnet_pickle()
    for read, file, about in (
        (
            princeton.read,
            wordnet,
            About("pwn30", "Princeton WordNet", "en", "3.0", "WordNet 3.0 licence", priority=50),
        ),
        (
            rowordnet.read,
            romanian,
            About("rowordnet", "RoWordNet", "ro", "1.1.0", "MIT (package); CC BY-SA", priority=40),
        ),
        (
            omw.read,
            open_wordnets / "pol" / "wn-data-pol.tab",
            About(
                "omw-pol", "plWordNet extract", "pl", "OMW 1.4", "plWordNet licence", priority=20
            ),
        ),
        (
            omw.read,
            wiktionary / "wikt" / "wn-wikt-pol.tab",
            About("wikt-pol", "Wiktionary lemmas", "pl", "2013", "CC BY-SA", priority=10),
        ),
    ):
        log.info("Reading %s", about.title)
        yield read(file, about)
