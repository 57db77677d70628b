"""The marks that get a text into the catalogues without translating it yet."""


def N_(text: str) -> str:
    """Mark a text."""
    return text


def Nn_(one: str, many: str) -> tuple[str, str]:
    """Mark a singular and its plural."""
    return one, many
