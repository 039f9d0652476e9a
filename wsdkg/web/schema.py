"""The API's requests, and the description of its main answer."""

from __future__ import annotations

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

# Any bound makes pydantic refuse half a surrogate pair, which no tokeniser can encode.
Text = Annotated[str, Field(min_length=0)]
Lang = Annotated[
    str | None, Field(max_length=35, description="en, pl, ro, ... Default: detect it.")
]
MethodName = Annotated[
    str | None, Field(max_length=1000, description="One of the `methods` of `/api/about`.")
]


class _Request(BaseModel):
    model_config = ConfigDict(extra="forbid")  # a misspelt key would silently change the answer


class TextRequest(_Request):
    text: Text = Field(examples=["He sat on the bank of the river."])
    lang: Lang = Field(None, examples=["en"])
    method: MethodName = Field(None, examples=["encoder"])


class Label(_Request):
    """The sense of the word or multiword between two character offsets."""

    start: int
    end: int
    synset: Text


class LabelledText(_Request):
    text: Text
    lang: Lang = None
    labels: list[Label]


class TrainingRequest(_Request):
    texts: list[LabelledText]
    method: MethodName = Field(None, description="Labels the other words. Default: none does.")


class ParallelRequest(_Request):
    source: Text = Field(description="One sentence a line.", examples=["Câinele latră."])
    target: Text = Field(description="Its translation, line by line.", examples=["The dog barks."])
    lang: Lang = Field(None, examples=["ro"])
    target_lang: Lang = Field(None, examples=["en"])
    method: MethodName = Field(None, description="Default: wsdtool.", examples=["wsdtool"])
    encoder: Literal["small", "none"] = Field("small", description="Helps to align.")


class CypherRequest(_Request):
    query: Text = Field(examples=["MATCH (w:Word {lemma: $it}) RETURN w.lang, w.pos"])
    parameters: dict[str, Any] = Field({}, examples=[{"it": "bank"}])


class Alternative(BaseModel):
    synset: str
    sense: str | None
    ili: str | None
    pwn30: str | None
    score: float


class Record(BaseModel):
    """A word or multiword with its sense, as `wsdkg disambiguate --format jsonl` writes it."""

    doc: str
    sentence: int
    id: str | None
    start: int = Field(description="In Unicode code points.")
    end: int
    text: str
    lemma: str
    pos: str
    lang: str
    synset: str | None
    sense: str | None
    ili: str | None
    pwn30: str | None
    gloss: str | None
    sumo: str | None
    domains: list[str]
    score: float
    alternatives: list[Alternative]
    labels: list[str]
    parts: list[Record]
    step: str | None = None


class Problem(BaseModel):
    detail: str = Field(description="One line that says what is wrong.")
