"""The table of commands. Each module's ``command`` imports the library only when it runs."""

from __future__ import annotations

from importlib import import_module
from typing import Annotated

import typer

_COMMANDS = (
    *("import_", "disambiguate", "evaluate", "preprocess"),
    *("query", "lookup", "neighbours", "intersect", "saved"),
    *("align", "transfer", "validate", "link", "export", "serve"),
)
_TRAINERS = ("encoder", "tagger", "lm", "dictionary", "synwsd")


def _group(help_text: str) -> typer.Typer:
    return typer.Typer(
        help=help_text,
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,  # they would print local variables, passwords among them
        context_settings={"help_option_names": ["-h", "--help"]},
    )


app = _group("Tell which sense each word of a text has.")
train = _group("Train a model.")
for name in _COMMANDS:
    module = import_module(f"wsdkg.cli.{name}")
    settings = getattr(module, "SETTINGS", None)
    app.command(name.rstrip("_"), context_settings=settings)(module.command)
for name in _TRAINERS:
    train.command(name)(import_module(f"wsdkg.cli.train_{name}").command)
app.add_typer(train, name="train")


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"wsdkg {version('wsdkg')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    pass
