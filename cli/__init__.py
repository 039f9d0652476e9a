"""The command line."""

from __future__ import annotations

import gc
import logging
import os
import sys

from wsdkg.errors import WsdkgError


def main() -> None:
    """Run ``wsdkg``, turning expected failures into one line and exit status 1."""
    from wsdkg.cli.app import app

    if sys.argv[1:2] != ["train"]:
        # NumPy's products are small here, and its idle threads spin on the encoder's cores.
        for name in ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"):
            os.environ.setdefault(name, "1")
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="replace", newline="\n")  # type: ignore[union-attr]
    log = logging.getLogger("wsdkg")
    log.addHandler(logging.StreamHandler())
    log.setLevel(logging.INFO)
    # Tokens and records make no cycles, and the default threshold rescans them constantly.
    gc.set_threshold(200_000, 20, 20)
    try:
        try:
            app(prog_name="wsdkg")
        finally:
            sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except (WsdkgError, OSError) as error:
        sys.exit(f"wsdkg: {' '.join(str(error).split())}")
    except MemoryError:
        sys.exit("wsdkg: out of memory")
