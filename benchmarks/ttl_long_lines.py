"""Check that no pattern of TTL takes quadratic time on a long line.

    python benchmarks/ttl_long_lines.py [CHARACTERS]

Each line repeats one awkward unit. Four times the length should take about four times as long;
quadratic time would take sixteen.
"""

from __future__ import annotations

import sys
import time
from timeit import repeat

from wsdkg.document import Document
from wsdkg.text import ttl

UNITS = [
    *"a1.-'\"(_@ \n😀",
    *[
        "a-",
        "a.",
        "a'",
        "1.",
        "1,",
        "1-",
        "1/",
        "a@",
        "A. ",
        "1 ",
        "Jan ",
        "www.",
        "http://",
        "a-\n",
    ],
    *["é\u00ad", "\u0301\u0323", "😀\u200d", "a.b-", "-l", "łem", "big ", "in spite "],
]


def seconds(pipeline: ttl.TTL, unit: str, size: int) -> float:
    """Return the CPU time to split and tag a line of *size* characters."""
    text = unit * (size // len(unit))
    runs = repeat(
        lambda: pipeline.tag(pipeline.split(Document(text))),
        timer=time.process_time,
        repeat=2,
        number=1,
    )
    return min(runs)  # the first may load a dictionary


def main() -> None:
    size = int(sys.argv[1]) if len(sys.argv) > 1 else 20_000
    for lang in ("en", "ro", "pl"):
        pipeline = ttl.load(lang)
        times = [(seconds(pipeline, u, size), seconds(pipeline, u, size // 4), u) for u in UNITS]
        slowest = max(times)
        growth, unit = max((long / max(short, 0.002), unit) for long, short, unit in times)
        print(
            f"{lang}: slowest {slowest[0]:.2f} s ({slowest[2]!r}), growth {growth:.1f} ({unit!r})"
        )


if __name__ == "__main__":
    main()
