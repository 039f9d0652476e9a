"""``wsdkg query``"""

from __future__ import annotations

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from wsdkg import cypher
from wsdkg.cli import options
from wsdkg.cli.output import print_rows, print_table
from wsdkg.errors import InputError, QueryError

if TYPE_CHECKING:
    from wsdkg.graph import Result

# Typer cannot declare a repeated option with two values, so -p is read from the extra arguments.
SETTINGS = {"ignore_unknown_options": True}


class Format(StrEnum):
    table = "table"
    jsonl = "jsonl"
    csv = "csv"
    graphml = "graphml"


def _value(text: str) -> Any:
    try:
        return json.loads(text, parse_constant=str)
    except ValueError:
        return text


def _split(arguments: list[str]) -> tuple[str | None, dict[str, Any]]:
    queries: list[str] = []
    parameters, rest = {}, iter(arguments)
    for argument in rest:
        if argument in ("-p", "--param"):
            name, value = next(rest, None), next(rest, None)
            if name is None or value is None:
                raise InputError("-p takes a name and a value")
            parameters[name.lstrip("$")] = _value(value)
        elif argument.startswith("--") or queries:
            raise InputError(f"unexpected argument {argument!r}: is the query in quotes?")
        else:
            queries.append(argument)
    return next(iter(queries), None), parameters


def _print(result: Result, style: Format) -> None:
    if style is Format.graphml:
        sys.stdout.write(result.to_graphml())
    else:
        print_rows(result.columns, result.rows, style)


def _statements() -> Iterator[str]:
    """Yield what the user types, up to each semicolon."""
    from wsdkg.graph.dialect import code_of

    pending, prompts = "", ("cypher> ", "   ...> ") if sys.stdin.isatty() else ("", "")
    while True:
        try:
            pending += input(prompts[bool(pending)]) + "\n"
        except KeyboardInterrupt:
            pending = ""
            print(file=sys.stderr)
        except EOFError:
            pending += ";\nexit"
        while (end := code_of(pending).find(";")) >= 0:
            statement, pending = pending[:end], pending[end + 1 :].lstrip()
            if code_of(statement).strip():
                yield statement
        if pending.strip().lstrip(":") in ("exit", "quit") or pending.endswith(";\nexit"):
            return


def _shell(run: Callable[[str], None]) -> None:
    from wsdkg.storage import home

    history, interactive = home() / "query_history", sys.stdin.isatty()
    save: Callable[[Any], None] | None = None
    if interactive:
        print("End each query with ; and leave with exit.", file=sys.stderr)
        with suppress(ImportError, OSError):  # Windows has no readline: its console keeps history
            import readline

            save = readline.write_history_file
            readline.set_history_length(1000)
            history.parent.mkdir(parents=True, exist_ok=True)
            readline.read_history_file(history)
    for statement in _statements():
        if save:
            save(history)
        try:
            run(statement)
        except QueryError as error:
            if not interactive:
                raise
            print(error, file=sys.stderr)


def command(
    arguments: Annotated[
        list[str] | None,
        Argument(
            metavar="[CYPHER] [-p NAME VALUE]...",
            help="A query or a shipped query's name, and parameters: JSON, or else text.",
        ),
    ] = None,
    style: Annotated[Format, Option("--format", help="How to print the result.")] = Format.table,
    timeout: Annotated[float, Option(help="Seconds that a query may run.")] = 60,
    cookbook: Annotated[bool, Option("--list", help="List the cookbook's queries.")] = False,
    graph: options.GraphOption = None,
) -> None:
    """Run read-only Cypher. With no query, open a shell.

    \b
    wsdkg query 'MATCH (w:Word {lemma: $it}) RETURN w.lang, w.pos' -p it bank
    wsdkg query translations -p lemma zamek
    """
    text, parameters = _split(arguments or [])
    if cookbook:
        rows = [
            (n.partition("/")[2], cypher.purpose(n), json.dumps(cypher.examples(n)))
            for n in cypher.names("cookbook")
        ]
        print_table(["name", "purpose", "parameters"], rows)
        return
    from wsdkg.explore import named_query
    from wsdkg.graph import open_graph
    from wsdkg.graph.embedded import EmbeddedGraph
    from wsdkg.pipeline import ready_graph

    with open_graph(graph) as opened:
        if isinstance(opened, EmbeddedGraph):  # a query must never write to someone's server
            ready_graph(opened)

        def run(statement: str) -> None:
            _print(opened.query(*named_query(statement, parameters), timeout=timeout), style)

        if text is None:
            _shell(run)
        else:
            run(sys.stdin.read() if text == "-" else text)
