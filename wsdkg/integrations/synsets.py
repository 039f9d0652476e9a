"""A sense as the synset of ``wn`` or of NLTK."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING, Any

from wsdkg import extras
from wsdkg.errors import ResourceError

if TYPE_CHECKING:
    from wsdkg.document import Candidate
    from wsdkg.integrations.spacy import Sense


def to_wn(sense: Candidate | Sense, wordnet: Any = None) -> Any:
    """Return the synset with the ILI of *sense*, or None if *wordnet* lacks it.

    *wordnet* is a ``wn.Wordnet`` or a specifier such as ``omw-pl:1.4``. Without one, every
    installed lexicon is searched, and a synset that holds the sense's lemma is preferred.
    """
    extras.require("wn", "wn")
    import wn

    if wordnet is None and not wn.lexicons():
        raise ResourceError("wn has no lexicon: add one, as with python -m wn download omw-en:1.4")
    if not isinstance(wordnet, wn.Wordnet):
        try:
            wordnet = wn.Wordnet(wordnet)
        except wn.Error as error:
            raise ResourceError(f"wn: {error}") from error
    if not sense.ili:
        return next((s for s in wordnet.synsets(sense.lemma) if s.id == sense.synset), None)
    found = wordnet.synsets(ili=sense.ili)
    return min(found, key=lambda synset: sense.lemma not in synset.lemmas(), default=None)


def to_nltk(sense: Candidate | Sense, wordnet: Any = None) -> Any:
    """Return the English synset of *sense*, or None if *wordnet* lacks it.

    *wordnet* is one of NLTK's readers, by default ``nltk.corpus.wordnet``. Offsets differ between
    releases, so any but 3.0 is searched by sense key.
    """
    extras.require("nltk", "nltk")
    from nltk import corpus
    from nltk.corpus.reader.wordnet import WordNetError

    wordnet = corpus.wordnet if wordnet is None else wordnet
    try:
        version = wordnet.get_version()
    except LookupError as error:
        raise ResourceError(
            "NLTK can read no WordNet: run python -m nltk.downloader wordnet"
        ) from error
    if sense.pwn30 and version == "3.0":
        offset, pos = sense.pwn30.split("-")
        return wordnet.synset_from_pos_and_offset(pos, int(offset))
    if sense.sense and "%" in sense.sense:
        with suppress(WordNetError):
            return wordnet.lemma_from_key(sense.sense).synset()
    return None
