"""Each device's language."""

from functools import cache

from babel.support import NullTranslations
from flask import Flask, request
from flask_babel import Babel, Domain, get_locale

from companion.table import View
from companion.words import Words
from companion.words.catalogues import LANGUAGES, catalogue
from web.service import service


def language() -> str:
    """The one picked on this device; for the attached screen the one in the settings; else the browser's."""
    if (picked := request.cookies.get("language")) in LANGUAGES:
        return picked
    if request.remote_addr in ("127.0.0.1", "::1") and (own := service().language):
        return own
    spoken = (tag.replace("_", "-").partition("-")[0].lower() for tag, quality in request.accept_languages if quality)
    return next((tag for tag in spoken if tag in LANGUAGES), "en")


def words_for(view: View) -> Words:
    """In the language of the device that is asking."""
    return Words(view, get_locale().language)


@cache
def _for_babel(code: str) -> NullTranslations:
    translations = NullTranslations()
    translations.add_fallback(catalogue(code))
    return translations


class _Catalogues(Domain):  # type: ignore[misc]
    def get_translations(self) -> NullTranslations:
        return _for_babel(get_locale().language)


def install(app: Flask) -> None:
    Babel(app, locale_selector=language).domain_instance = _Catalogues()
