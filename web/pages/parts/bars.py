"""The bars along the edges: whose turn it is, the table screen's head and the phone's dock."""

from markupsafe import Markup

from companion.rules.model import commands
from companion.table.menu import Cursor, Submenu
from web.pages.markup import icon
from web.pages.part import Part, Parts
from web.pages.parts.devices import camera_icon, camera_state
from web.pages.screen import Screen
from web.pages.taps import NOTHING, as_json, do, opens
from web.pages.texts import _
from web.pages.widgets import Button

UNDO, REDO = do(commands.Undo()), do(commands.Redo())


class TurnBar(Part, template="parts/turn.html"):
    """`place` is the room of a fight. `say` is the key by which the table screen says whose turn it is, once."""

    colour: str
    picture: str
    title: str
    stage: str
    totals: str = ""
    place: str = ""
    clock: int = 0
    say: str = ""
    place_tap: Markup = NOTHING


def turn(screen: Screen) -> TurnBar | None:
    if not (game := screen.view.game):
        return None
    words, board, stage = screen.words, screen.view.scoreboard, screen.words.term("stage", game.stage)
    if game.stage in ("setup", "over"):
        return TurnBar("idle", "crown" if game.winners else "monster-0", words.term("mode", game.mode), stage)
    colour, say = game.turn.player, f"{screen.view.game_id}.{game.turn.number}"
    totals = f"{board.tally.munchkins.total} : {board.tally.monsters.total}" if board else ""
    place = screen.own.place_of(screen, game.fight) if game.fight else ""
    tap = opens("text", subject=screen.play.room(game.fight.at).face) if game.fight and place else NOTHING
    name, clock = words.player(colour), game.options.turn_seconds
    return TurnBar(colour, f"pawn-{colour}", name, stage, totals, place, clock, say, tap)


class UndoButtons(Part, template="parts/undo.html"):
    """Each names its step, if it has one."""

    undone: str
    redone: str
    undo: Markup = UNDO
    redo: Markup = REDO


def undo(screen: Screen) -> UndoButtons:
    view, words = screen.view, screen.words
    return UndoButtons(words.step(view.undo) if view.undo else "", words.step(view.redo) if view.redo else "")


def _play_a_card(screen: Screen) -> Button | None:
    game = screen.view.game
    return Button("", opens("play"), icon("card"), "dark", _("Play a card")) if game and game.winners is None else None


class TableHead(Part, template="parts/head.html"):
    """`highlight` is what OK would take. `cursor` is empty until a button moves it."""

    turn: TurnBar | None
    undo: UndoButtons | None
    play: Button | None
    code: str
    camera: Button
    highlight: str
    has_buttons: bool
    cursor: str


def head(screen: Screen) -> TableHead:
    view = screen.view
    devices, entry = view.devices, view.entries[view.highlight]
    return TableHead(
        turn=screen.once(turn),
        undo=screen.once(undo) if view.game else None,
        play=_play_a_card(screen),
        code=view.code,
        camera=Button(
            "", opens("camera"), icon(camera_icon(devices)), f"dark camera-{devices.camera}", camera_state(screen)
        ),
        highlight="more" if isinstance(entry, Submenu) else as_json(entry),
        has_buttons=devices.buttons == "ready",
        cursor=str(view.cursor) if view.cursor != Cursor() else "",
    )


class Dock(Part, template="parts/dock.html"):
    """The bar along the bottom of a phone."""

    undo: UndoButtons
    doorways: Parts


def dock(screen: Screen) -> Dock:
    ways = screen.own.doorways() if screen.view.game else ()
    buttons = (_play_a_card(screen), *(Button("", opens(w.panel), icon(w.icon), "dark", w.short) for w in ways))
    return Dock(screen.once(undo), tuple(filter(None, buttons)))
