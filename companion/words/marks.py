"""Marks that get a text into the catalogues without translating it yet."""

Plural = tuple[str, str]


def N_(text: str) -> str:
    return text


def Nn_(one: str, many: str) -> Plural:
    """Chosen by the `count` that is filled in."""
    return one, many
