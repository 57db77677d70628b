"""What a presenter gives: a frozen value that is all that its template sees."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar, dataclass_transform

from flask import current_app
from flask_babel import get_locale
from markupsafe import Markup


@dataclass_transform(frozen_default=True)
class Part:
    """Declare one as `class Seat(Part, template="parts/seat.html")`, with hashable fields, which may be parts too.

    Equal parts look the same, so the HTML of the last `keep` of each class is kept, and is never out of date.
    """

    _html: ClassVar[Callable[["Part", str], Markup]]

    def __init_subclass__(cls, template: str, keep: int = 16) -> None:
        def html(part: Part, _language: str) -> Markup:
            return Markup(current_app.jinja_env.get_template(template).render(vars(part)).strip())

        dataclass(frozen=True, repr=False)(cls)
        cls._html = lru_cache(keep)(html)

    def __html__(self) -> Markup:
        return type(self)._html(self, get_locale().language)


Parts = tuple[Part, ...]
