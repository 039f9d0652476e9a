"""Translation memories in TMX."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from lxml import etree

from wsdkg.errors import InputError
from wsdkg.files import File, open_bytes

_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_MAX_SEGMENT = 50_000  # characters


def _code(lang: str | None) -> str:
    return (lang or "").lower().replace("_", "-").partition("-")[0]


def _text(element: Any) -> str:
    """Return a segment's text. Inline elements other than ``hi`` hold the original's markup."""
    parts = [element.text or ""]
    for child in element:
        if isinstance(child.tag, str) and etree.QName(child).localname == "hi":
            parts.append(_text(child))
        parts.append(child.tail or "")
    return "".join(parts)


class Memory:
    """Yields a pair for each unit, with an empty side where the unit lacks that language.

    Languages that aren't given are the header's source language and the first other one.
    """

    def __init__(self, file: File, lang: str | None, target_lang: str | None) -> None:
        self.file, self.lang, self.target_lang = file, _code(lang), _code(target_lang)

    def __iter__(self) -> Iterator[tuple[str, str]]:
        seen: dict[str, None] = {}
        for segments in self._units():
            seen.update(dict.fromkeys(segments))
            others = (code for code in seen if code not in (self.lang, self.target_lang))
            self.lang = self.lang or next(others, "")
            self.target_lang = self.target_lang or next(others, "")
            yield segments.get(self.lang, ""), segments.get(self.target_lang, "")
        for code in (self.lang, self.target_lang):
            if code not in seen:
                has = ", ".join(seen) or "no TMX units"
                raise InputError(f"{self.file} lacks {code or 'a second language'}: it has {has}")

    def _units(self) -> Iterator[dict[str, str]]:
        with open_bytes(self.file) as stream:
            try:
                for _, element in etree.iterparse(
                    stream, tag=("{*}header", "{*}tu"), resolve_entities=False, no_network=True
                ):
                    if etree.QName(element).localname == "tu":
                        yield self._segments(element)
                    elif (code := _code(element.get("srclang"))) not in ("*all*", self.target_lang):
                        self.lang = self.lang or code
                    element.clear()
                    while element.getprevious() is not None and element.getparent() is not None:
                        del element.getparent()[0]
            except etree.XMLSyntaxError as error:
                raise InputError(f"{self.file} is not well-formed XML: {error.msg}") from error

    def _segments(self, unit: Any) -> dict[str, str]:
        segments: dict[str, str] = {}
        for segment in unit.iterfind("{*}tuv/{*}seg"):
            variant, text = segment.getparent(), " ".join(_text(segment).split())
            if len(text) > _MAX_SEGMENT:
                raise InputError(
                    f"{self.file}, line {segment.sourceline}: over {_MAX_SEGMENT:,} characters"
                )
            segments.setdefault(_code(variant.get(_XML_LANG) or variant.get("lang")), text)
        return segments
