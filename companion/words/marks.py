"""The mark that gets a text into the catalogues without translating it yet."""


def N_(text: str) -> str:
    return text
