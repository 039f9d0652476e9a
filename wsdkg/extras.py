"""Optional dependencies."""

from __future__ import annotations

import importlib.util

from wsdkg.errors import ResourceError


def require(module: str, extra: str) -> None:
    """Fail with the command that installs *module*, unless it is there."""
    if importlib.util.find_spec(module) is None:
        raise ResourceError(
            f'{module} is not installed: run pip install ".[{extra}]" in the wsdkg folder'
        )
