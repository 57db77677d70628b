"""The attributes that tell the page's scripts what a tap does."""

from functools import lru_cache
from urllib.parse import urlencode

from markupsafe import Markup
from pydantic_core import to_json

from companion.rules.model.commands import Command

NOTHING = Markup()


def attribute(name: str, value: str) -> Markup:
    return Markup('%s="%s"') % (name, value)


def as_json(command: Command) -> str:
    return to_json(command.as_json()).decode()


def do(command: Command) -> Markup:
    """Send a command."""
    return attribute("data-do", as_json(command))


def unfinished(kind: type[Command], /, **fields: object) -> str:
    """The start of a command, for a form or a pick to complete."""
    if strange := fields.keys() - kind.model_fields.keys():
        raise TypeError(f"{kind.__name__} has no {strange}")
    return to_json({"type": kind.model_fields["type"].default, **fields}).decode()


def base(kind: type[Command], /, **fields: object) -> Markup:
    """Give the start of a command to the form fields and buttons within."""
    return attribute("data-base", unfinished(kind, **fields))


def completes(**fields: object) -> Markup:
    """Send the enclosing `base`, with its form's fields and then these."""
    return attribute("data-do", to_json(fields).decode())


@lru_cache(maxsize=2048)
def opens(panel: str, /, **query: object) -> Markup:
    """Open the panel of web/pages/panels that has this name."""
    return attribute("data-open", f"{panel}?{urlencode(query)}".rstrip("?"))


def posts(url: str, *, method: str = "POST", **body: object) -> Markup:
    """Make a request that is not a command."""
    return Markup('data-post="%s" data-method="%s" data-body="%s"') % (url, method, to_json(body).decode())


def acts(act: str, value: str = "") -> Markup:
    """Do something that stays on this device."""
    return Markup('data-act="%s" data-value="%s"') % (act, value)
