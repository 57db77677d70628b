"""The languages and their catalogues."""

from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

LANGUAGES = {"en": "English", "it": "Italiano", "es": "Español", "hu": "Magyar", "fi": "Suomi"}
CATALOGUES = Path(__file__).with_name("translations")


@cache
def catalogue(language: str) -> NullTranslations:
    """Compiled on first use, so that the .po file is the only copy and installing needs no build step."""
    if language == "en":
        return NullTranslations()
    compiled = BytesIO()
    with (CATALOGUES / f"{language}.po").open("rb") as file:
        write_mo(compiled, read_po(file))
    compiled.seek(0)
    return GNUTranslations(compiled)
