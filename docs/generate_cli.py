"""Writes docs/cli.md from the commands' own help: python docs/generate_cli.py"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import typer

from wsdkg.cli.app import app

PAGE = Path(__file__).with_name("cli.md")


def commands(command: Any = None, parent: Any = None, name: str = "wsdkg") -> Iterator[Any]:
    """Yield the context of every command."""
    command = command or typer.main.get_command(app)
    context = typer.Context(command, parent, name, terminal_width=96, max_content_width=96)
    yield context
    for child_name, child in getattr(command, "commands", {}).items():
        yield from commands(child, context, child_name)


def page() -> str:
    """Return the reference."""
    parts = ["# Command line\n\nGenerated from `--help` by `python docs/generate_cli.py`.\n"]
    parts += [f"## {c.command_path}\n\n```text\n{c.get_help()}\n```\n" for c in commands()]
    return "\n".join(parts)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
