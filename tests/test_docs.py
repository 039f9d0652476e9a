"""The manual says what the product does."""

import re
import runpy
from pathlib import Path

import pytest

from wsdkg import cypher

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
REFERENCE = runpy.run_path(str(ROOT / "docs" / "generate_cli.py"))


def text(page):
    return page.read_text(encoding="utf-8")


def test_the_reference_is_current():
    words = text(REFERENCE["PAGE"]).split()
    assert words == REFERENCE["page"]().split(), "run python docs/generate_cli.py"


def test_the_cookbook_is_listed():
    for name in cypher.names("cookbook"):
        assert f"| `{name.partition('/')[2]}` | {cypher.purpose(name)} |" in text(
            ROOT / "docs/graph.md"
        )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_options_exist(page):
    for target, _, anchor in re.findall(r"\]\((?!https?:)([^)#]*)(#([^)]*))?\)", text(page)):
        linked = page.parent / target if target else page
        assert linked.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", text(linked), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
    helps = {context.command_path: context.get_help() for context in REFERENCE["commands"]()}
    for command, rest in re.findall(r"\b(wsdkg (?:train \w+|\w+))([^`|&#\n]*)", text(page)):
        for option in re.findall(r" (--[a-z-]+)", rest) if command in helps else ():
            assert option in helps[command], f"{command} {option}"
