"""A view in one language, as the parts that pages are made of. Each part is rendered once, however many show it."""

import threading
from functools import cached_property, lru_cache
from typing import Any
from zlib import crc32

from flask import current_app
from flask_babel import get_locale
from jinja2 import Template
from markupsafe import Markup

from companion.rules.model.box import fold
from companion.rules.model.commands import Command
from companion.rules.model.outcomes import Event
from companion.rules.model.pieces import Colour
from companion.rules.shared.munchkins import stat_of
from companion.table import View
from companion.table.menu import Submenu
from web.http.languages import words_for
from web.pages.map import Map
from web.pages.markup import as_json
from web.pages.news import Item, has_just_moved_monsters, moment, news
from web.service import service

Parts = dict[str, Markup]


class Screen:
    def __init__(self, view: View, language: str, before: "Screen | None" = None) -> None:
        self.view, self.game, self.language = view, view.game, language
        self.words = words_for(view)
        self.play = view.position.read() if view.game else None
        self.has_board = bool(self.play and self.play.rules.has_board)
        self.map = Map(view, view.game, self.words) if view.game and self.has_board else None
        self._templates = current_app.jinja_env
        self._lock = threading.RLock()
        self._parts: dict[object, Markup] = {}
        self._about_players: dict[object, tuple[object, Markup]] = dict(before._about_players) if before else {}
        if before and before.map and self.map and before.map.inputs == self.map.inputs:
            # Most commands leave the map as it is, and it is most of the work.
            self._parts = {key: html for key in (("board",), ("moves",)) if (html := before._parts.get(key))}
            self.floor, self.map.forecast = before.floor, before.map.forecast

    @cached_property
    def context(self) -> dict[str, Any]:
        """What every template may use. `ui` holds the macros of ui.html."""
        shared = {name: getattr(self, name) for name in ("view", "game", "words", "play", "has_board", "map")}
        shared |= {"screen": self, "prompt": self.view.prompt, "service": service(), "stat_of": stat_of}
        return shared | {"ui": self._templates.get_template("ui.html").make_module(shared)}

    def render(self, template: str, **arguments: Any) -> Markup:
        return Markup(self._templates.get_template(template).render(self.context, **arguments))

    def part(self, name: str, **arguments: Any) -> Markup:
        key = name, *arguments.items()
        with self._lock:
            if key not in self._parts:
                self._parts[key] = self.render(f"parts/{name}.html", **arguments)
            return self._parts[key]

    def about_player(self, name: str, colour: str, **arguments: Any) -> Markup:
        """A part that shows one munchkin. Most commands change one at most, so the others' are kept as they are."""
        assert self.play
        game, player = self.play.game, self.play.player(Colour(colour))
        shown = {
            "moves": stat_of(self.play, player, "moves"),
            "is_current": colour == game.turn.player and game.phase != "setup",
            "top_level": self.play.top_level,
            "has_board": self.has_board,
            "can_fight": not (self.has_board or game.fight) and game.winners is None,
            "is_over": game.winners is not None,
        }
        key = name, colour, *arguments.items()
        with self._lock:
            inputs, html = self._about_players.get(key, (None, Markup()))
            if inputs != (player, shown):
                html = self.render(f"parts/{name}.html", player=player, **shown, **arguments)
                self._about_players[key] = (player, shown), html
            return html

    def table(self) -> Parts:
        is_inviting = not self.game or self.game.phase == "setup" or self.view.cursor.shows_code
        urls = tuple(service().join_urls()) if is_inviting else None
        shared = {name: self.part(name) for name in ("head", "news", "ask", "moment")}
        return shared | {"stage": self.part("table_stage", urls=urls), "players": self.part("players")}

    def phone(self, me: str) -> Parts:
        """`me` is a colour, "all" on a phone that the whole table shares, or "" until one is tapped."""
        shared = {name: self.part(name) for name in ("turn", "news", "ask", "moment", "standings", "dock")}
        player = self.game and self.game.find(self.game.turn.player if me == "all" else me)
        mine = self.about_player("me", player.colour, is_shared=me == "all") if player else self.part("nobody")
        return shared | {"stage": self.part("phone_stage"), "me": mine}

    @cached_property
    def floor(self) -> Markup | None:
        if not self.map:
            return None
        return _floor(self._templates.get_template("parts/floor.html"), self.map.tiles, self.map.links)

    def subjects(self, kind: str) -> list[str]:
        """The box's rooms, monsters or items, by name."""
        known = (known.subject for known in self.view.box.of_kind(kind))
        return sorted(known, key=lambda subject: fold(self.words.subject(subject)))

    @property
    def news(self) -> list[Item]:
        return news(self.view)

    @property
    def moment(self) -> tuple[str, Event] | None:
        return moment(self.view)

    @property
    def choices(self) -> dict[str, list[Command]]:
        """By type."""
        choices: dict[str, list[Command]] = {}
        for command in self.view.choices:
            choices.setdefault(command.type, []).append(command)
        return choices

    @cached_property
    def is_fighting(self) -> bool:
        """Whether there is a fight to show. While Running Away in the dungeon, the map matters more."""
        fight = self.game and self.game.fight
        return bool(fight and not (fight.outcome == "lost" and self.has_board))

    @cached_property
    def moves_come_first(self) -> bool:
        """The standies are moved before the fight that one of them may have started."""
        return bool(self.map and self.map.moves and has_just_moved_monsters(self.view))

    @property
    def highlight(self) -> str:
        """The command that the OK button would send, as it stands in `data-do`."""
        entry = self.view.entries[self.view.highlight]
        return "more" if isinstance(entry, Submenu) else as_json(entry)

    @property
    def tray_version(self) -> int | None:
        tray = service().tray
        return crc32(tray.picture) if tray and tray.picture else None


@lru_cache(maxsize=16)
def _floor(template: Template, tiles: object, links: object) -> Markup:
    """The rooms and links are most of the map, and change only when someone explores."""
    return Markup(template.render(tiles=tiles, links=links))


class Screens:
    """The latest view's screens, by language."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._latest: dict[str, Screen] = {}

    def of(self, view: View) -> Screen:
        language = get_locale().language
        with self._lock:
            screen = self._latest.get(language)
            if not screen or screen.view is not view:
                screen = self._latest[language] = Screen(view, language, screen)
            return screen


def screen_of(view: View) -> Screen:
    screens: Screens = current_app.extensions["screens"]
    return screens.of(view)
