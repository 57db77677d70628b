"""Each device's language, and the catalogues."""

from functools import cache
from io import BytesIO
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.support import NullTranslations, Translations
from flask import Flask, request
from flask_babel import Babel, Domain, get_locale

from companion import words
from web.service import service

LANGUAGES = {"en": "English", "it": "Italiano", "es": "Español", "hu": "Magyar", "fi": "Suomi"}
CATALOGUES = Path(words.__file__).with_name("translations")


def language() -> str:
    """The one picked on this device; for the attached screen the one in the settings; else the browser's."""
    if (picked := request.cookies.get("language")) in LANGUAGES:
        return picked
    if request.remote_addr in ("127.0.0.1", "::1") and (own := service().language):
        return own
    spoken = (tag.replace("_", "-").partition("-")[0].lower() for tag, quality in request.accept_languages if quality)
    return next((tag for tag in spoken if tag in LANGUAGES), "en")


@cache
def _catalogue(code: str) -> NullTranslations:
    """Compiled on first use, so that the .po file is the only copy and installing needs no build step."""
    source = CATALOGUES / f"{code}.po"
    if not source.exists():
        return NullTranslations()
    compiled = BytesIO()
    with source.open("rb") as file:
        write_mo(compiled, read_po(file))
    compiled.seek(0)
    return Translations(compiled)


class _Catalogues(Domain):  # type: ignore[misc]
    def get_translations(self) -> NullTranslations:
        return _catalogue(get_locale().language)


def install(app: Flask) -> None:
    Babel(app, locale_selector=language).domain_instance = _Catalogues()
