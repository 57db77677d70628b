"""Translation into the request's language, for presenters."""

import flask_babel


def _(text: str, **slots: object) -> str:
    return str(flask_babel.gettext(text, **slots))


def ngettext(one: str, many: str, num: int) -> str:
    return str(flask_babel.ngettext(one, many, num))
