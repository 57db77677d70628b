"""What presenters work from."""

import threading
from collections.abc import Callable, Hashable
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar, cast

from companion.rules.model.state import Game
from companion.rules.shared.play import Play
from companion.table import View
from companion.words import Words

if TYPE_CHECKING:
    from web.pages.game_parts import GameParts

T = TypeVar("T")


class Screen:
    """A view in one language. `own` has the parts of the game in play.

    A screen that `is_streamed` leaves a gap in one part for another that is sent on its own, as the map's floor is.
    """

    def __init__(self, view: View, language: str, own: "GameParts", *, is_streamed: bool = False) -> None:
        self.view, self.language, self.own, self.is_streamed = view, language, own, is_streamed
        self.words = Words(view, language)
        self._lock = threading.RLock()
        self._presented: dict[Hashable, Any] = {}

    @cached_property
    def play(self) -> Play:
        """Raises Refusal where there is no game."""
        return self.view.position.read()

    @property
    def game(self) -> Game:
        return self.play.game

    def once(self, presenter: Callable[..., T], *arguments: Hashable) -> T:
        """`presenter(screen, *arguments)`, worked out once however many pages show it."""
        with self._lock:
            if (key := (presenter, *arguments)) not in self._presented:
                self._presented[key] = presenter(self, *arguments)
            return cast("T", self._presented[key])
