"""Errors whose message is one line meant for the user."""


class WsdkgError(Exception):
    """Base of every error that wsdkg raises on purpose."""


class InputError(WsdkgError):
    """A file, text or option cannot be used as given."""


class GraphError(WsdkgError):
    """The graph cannot be reached, opened or changed."""


class QueryError(GraphError):
    """A Cypher query was refused or failed."""


class ResourceError(WsdkgError):
    """A download, model or optional package is missing or damaged."""


def raise_together(messages: list[str]) -> None:
    """Raise one error for all the inputs that failed, if any did."""
    if messages:
        more = f"; and {len(messages) - 5} more" if len(messages) > 5 else ""
        raise InputError("; ".join(messages[:5]) + more)
