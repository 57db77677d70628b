"""The marks that get a text into the catalogues without translating it yet."""


def N_(text: str) -> str:
    return text


def Nn_(one: str, many: str) -> tuple[str, str]:
    return one, many
