"""The document model that passes through every step."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

Inventory = Literal["synset", "sumo", "domain"]


class Candidate(NamedTuple):
    """One sense that a word may have."""

    synset: str
    sense: str | None  # WordNet sense key or lemma-variant
    sense_id: str  # the Sense node
    lemma: str
    pos: str
    rank: int | None  # 1 is the commonest; None where the wordnet has no such order
    tag_count: int  # times this sense is tagged in its wordnet's corpus
    concept_count: int  # times its ILI concept is tagged in SemCor
    ili: str | None
    pwn30: str | None
    gloss: str | None
    sumo: str | None
    domains: tuple[str, ...]
    pronoun: Literal["", "required", "optional"] = ""  # reflexive, where the wordnet marks that

    def labels(self, inventory: Inventory) -> tuple[str, ...]:
        """Return what this sense is called in *inventory*."""
        if inventory == "synset":
            return (self.synset,)
        if inventory == "sumo":
            return (self.sumo,) if self.sumo else ()
        return self.domains

    def is_called(self, label: str) -> bool:
        """Return whether *label* is this sense's key, synset, ILI or WordNet 3.0 offset."""
        return label in (self.sense, self.synset, self.ili, self.pwn30, self.sense_id)

    def to_wn(self, wordnet: Any = None) -> Any:
        """Return the synset in a ``wn.Wordnet``, or in any lexicon of ``wn``; None if it lacks."""
        from wsdkg.integrations.synsets import to_wn

        return to_wn(self, wordnet)

    def to_nltk(self, wordnet: Any = None) -> Any:
        """Return NLTK's English synset, or None if there is none."""
        from wsdkg.integrations.synsets import to_nltk

        return to_nltk(self, wordnet)


class Phrase(NamedTuple):
    """A multiword that the input marks on its first token."""

    lemma: str
    pos: str
    tokens: tuple[int, ...]


@dataclass(slots=True)
class Token:
    """A syntactic word. ``start`` and ``end`` are offsets into the whole decoded input."""

    form: str  # cleaned spelling: composed accents, no ligatures or soft hyphens
    start: int
    end: int
    lemma: str = ""  # as UD has it
    upos: str = ""
    xpos: str = ""
    feats: str = ""
    lookup: tuple[tuple[str, str], ...] = ()  # (lemma, n|v|a|r) to look up before ``lemma``
    entity: str = ""  # IOB, such as B-DATE
    chunk: str = ""  # IOB, such as I-NP
    head: int | None = None  # as in CoNLL-U: 1-based, 0 for the root
    deprel: str = ""
    id: str | None = None  # the input's own instance id
    given: str | None = None  # a sense that the input already names
    phrase: Phrase | None = None  # the multiword whose sense that is
    skipped: str = ""  # why the token is no target
    misc: str = ""  # the rest of CoNLL-U's last column
    deps: str = ""  # CoNLL-U's enhanced dependencies, only carried through


@dataclass(slots=True)
class Target:
    """A word or multiword with its candidates and, once disambiguated, its sense."""

    tokens: tuple[int, ...]  # positions in the sentence; "gave it up" has a gap
    start: int
    end: int
    text: str
    lang: str
    candidates: tuple[Candidate, ...]  # the first sense first
    id: str | None = None
    given: int | None = None  # the candidate that the input names
    parts: list[Target] = field(default_factory=list)
    ranking: list[tuple[Candidate, float]] = field(default_factory=list)  # best first
    choice: Candidate | None = None  # None when the method abstained
    labels: tuple[str, ...] = ()  # the answer in the chosen inventory
    reflexive: bool | None = None  # whether a verb has a reflexive pronoun, where that is clear
    step: str = ""  # what decided, where a method says

    @property
    def score(self) -> float:
        """Return the probability of the best candidate."""
        return self.ranking[0][1] if self.ranking else 0.0

    @property
    def lemma(self) -> str:
        """Return the lemma as the wordnet spells it."""
        return (self.choice or self.candidates[0]).lemma

    @property
    def pos(self) -> str:
        """Return ``n``, ``v``, ``a`` or ``r``."""
        return (self.choice or self.candidates[0]).pos

    def to_wn(self, wordnet: Any = None) -> Any:
        """Return the chosen sense as a ``wn`` synset, or None."""
        return self.choice and self.choice.to_wn(wordnet)

    def to_nltk(self, wordnet: Any = None) -> Any:
        """Return the chosen sense as NLTK's English synset, or None."""
        return self.choice and self.choice.to_nltk(wordnet)

    def __repr__(self) -> str:
        answer = f"{self.choice.synset} {self.score:.0%}" if self.choice else "no sense"
        return f"<Target {self.text!r} {self.start}:{self.end} {answer}>"


@dataclass(slots=True)
class Sentence:
    """Tokens in order, and the targets among them."""

    tokens: list[Token]
    number: int = 0  # 1-based within the input
    targets: list[Target] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)  # CoNLL-U comment lines
    # CoNLL-U's multiword tokens: position of the first word -> that of the last, written form
    contractions: dict[int, tuple[int, str]] = field(default_factory=dict)
    empty_nodes: list[str] = field(default_factory=list)  # CoNLL-U lines, only carried through


@dataclass(slots=True)
class Document:
    """A text, or one bounded stretch of a long one that starts at ``offset``."""

    text: str
    name: str = ""
    lang: str = ""
    offset: int = 0
    sentences: list[Sentence] = field(default_factory=list)
    marked: bool = False  # the input says which tokens are targets, by their ids
    translations: list[Document] = field(default_factory=list)  # sentence by sentence

    @property
    def words(self) -> list[Target]:
        """Return every word and multiword that has candidates, in text order."""
        return [target for sentence in self.sentences for target in sentence.targets]

    def slice(self, start: int, end: int) -> str:
        """Return the input between two token offsets."""
        return self.text[start - self.offset : end - self.offset]

    def to_dataframe(self) -> Any:
        """Return a pandas DataFrame with a row for each of ``words``."""
        from wsdkg.integrations.frames import to_dataframe

        return to_dataframe([self])

    def _repr_html_(self) -> str:
        from wsdkg.integrations.notebook import show

        return show(self)

    def __repr__(self) -> str:
        text = self.text if len(self.text) <= 60 else f"{self.text[:59]}…"
        return f"<Document {text!r} lang={self.lang!r} words={len(self.words)}>"


def all_targets(documents: Iterable[Document]) -> Iterator[tuple[Sentence, Target]]:
    """Yield what a method scores, in order: each target, followed by its parts."""
    for document in documents:
        for sentence in document.sentences:
            for target in sentence.targets:
                yield sentence, target
                for part in target.parts:
                    yield sentence, part
