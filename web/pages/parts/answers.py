"""The prompt's choices, laid out. One that has no layout of its own gets a plain button, so none is ever missing."""

from collections.abc import Sequence
from typing import TypeVar

from companion.rules.model import commands as c
from companion.rules.model.commands import Command
from companion.rules.model.events import CardPutInPlay
from companion.rules.model.pieces import Side, beside
from web.pages.markup import art, icon, shape
from web.pages.part import Part, Parts
from web.pages.parts.choices import choice
from web.pages.parts.dice import faces
from web.pages.parts.picker import picker
from web.pages.parts.question import question
from web.pages.parts.shortcuts import dice_ahead, numbers_ahead, steps_ahead
from web.pages.screen import Screen
from web.pages.taps import NOTHING, do, opens
from web.pages.texts import _
from web.pages.widgets import Button, Group, Remark

C = TypeVar("C", bound=Command)

ICONS: dict[type[Command], str] = {
    c.Search: "search", c.Deal: "deal", c.PickUp: "sack", c.LookForTrouble: "sword", c.BuyLevel: "level",
    c.UsePower: "spark", c.Equip: "shield", c.LootTheRoom: "sack", c.RollForMe: "dice", c.Escape: "boot",
    c.EndTurn: "hourglass", c.Announce: "dice", c.KickOpenTheDoor: "door", c.RestoreBackup: "save",
}  # fmt: skip


class Choices:
    """Those that have not been given a place yet."""

    def __init__(self, choices: Sequence[Command]) -> None:
        self.left = list(choices)

    def take(self, *kinds: type[C]) -> list[C]:
        taken = [command for command in self.left if isinstance(command, kinds)]
        self.left = [command for command in self.left if not isinstance(command, kinds)]
        return taken


class ThrowHint(Part, template="parts/throw_hint.html"):
    pass


class Folded(Part, template="parts/folded.html"):
    """It shuts when its `key` changes."""

    label: str
    buttons: Parts
    key: int = 0


class RoomName(Part, template="parts/room_name.html", keep=64):
    name: str


def answers(screen: Screen, choices: Choices) -> Parts:
    """Takes all the choices that are left."""
    opening = _opening(screen, choices)
    ways = Group("grid ways", tuple(_way(screen, way, way.side) for way in _ways(choices)))
    main: list[Part] = [_plain(screen, command, "big") for command in choices.take(*screen.own.main_answers)]
    last: list[Part] = [_plain(screen, command, "big") for command in choices.take(c.EndTurn)]
    starters = _starters(screen, choices.take(c.StartTurn) if screen.view.prompt.dice else [])
    shortcuts = [command for command in choices.left if _is_shortcut(screen, command)]
    others = tuple(_plain(screen, command) for command in choices.left if command not in shortcuts)
    shortcuts.sort(key=lambda command: isinstance(command, c.Equip))
    short = Group("extras shortcuts", (*(_plain(screen, command) for command in shortcuts), *_own_card(screen)))
    if numbers := numbers_ahead(screen):
        return *opening, Group("row fill brief-answers", (*main, *last, *others)), short, *numbers
    (last or main).extend((*steps_ahead(screen), *dice_ahead(screen)))
    return *opening, ways, *main, Group("grid words", others), short, *last, starters


def _ways(choices: Choices) -> list[c.Walk | c.RunTo]:
    return [*choices.take(c.Walk), *choices.take(c.RunTo)]


def _own_card(screen: Screen) -> Parts:
    """Most cards are played on whoever is moving, who then need not be picked."""
    prompt = screen.view.prompt
    if prompt.kind != "move" or not prompt.player:
        return ()
    spoken = _("A card for: %(team)s", team=screen.words.player(prompt.player))
    return (Button(_("Play a card"), opens("play", player=prompt.player), NOTHING, f"tinted {prompt.player}", spoken),)


def _is_shortcut(screen: Screen, command: Command) -> bool:
    """A shortcut saves the table screen a trip to the player's panel, which a phone has at hand anyway."""
    if isinstance(command, c.BuyLevel):
        return command.worth > 0
    return isinstance(command, c.Equip) or (isinstance(command, c.UsePower) and not screen.game.fight)


def _plain(screen: Screen, command: Command, css: str = "") -> Button:
    match command:
        case c.PickBase(colour=colour) | c.StartTurn(player=colour):
            return choice(screen, command, shape(colour), f"tinted {colour}")
    picture = icon(ICONS[type(command)]) if type(command) in ICONS else NOTHING
    return choice(screen, command, picture, f"{css} {command.type}")


def _way(screen: Screen, command: Command, side: Side) -> Button:
    walker = screen.game.find(screen.view.prompt.player) or screen.play.current
    room = screen.game.room_at(beside(walker.at, side))
    return choice(
        screen, command, icon(side), short=RoomName(screen.words.subject(room.face) if room else _("Explore"))
    )


def _starters(screen: Screen, starts: Sequence[c.StartTurn]) -> Group:
    pawns = (choice(screen, s, art(f"pawn-{s.player}", "pawn"), f"tinted {s.player}", short="") for s in starts)
    return Group("grid starters", tuple(pawns), hint=_("Or just tap who starts:") if starts else "")


def _opening(screen: Screen, choices: Choices) -> Parts:
    """The choices that make up a whole of their own."""
    view = screen.view
    if dice := view.prompt.dice:
        choices.take(c.Roll)
        pad = faces(screen.words, dice.kind, lambda value: do(c.Roll(kind=dice.kind, values=(value,))))
        return (ThrowHint(), pad) if view.devices.camera == "ready" and not view.proposal else (pad,)
    if tells := choices.take(c.Tell):
        return question(screen, tells, choices.take(c.EditMonster))
    if picks := choices.take(c.Pick):
        return *_traps(screen, choices.take(c.PutInPlay)), *picker(screen, picks)
    if any(isinstance(each, c.Suffer) and each.bad_stuff == "as_taught" for each in choices.left):
        taught, *others = choices.take(c.Suffer)
        return _plain(screen, taught, "big"), Folded(
            _("Something else"), tuple(_plain(screen, each) for each in others)
        )
    if not view.game:
        return _first_game(screen, choices.take(c.NewGame))
    if view.game.winners is not None:
        again = [_plain(screen, command, "main big") for command in choices.take(c.NewGame)]
        summary = Button(_("How the game went"), opens("summary"), icon("chart"))
        return *again, summary, Button(_("New game"), opens("new"), icon("people"))
    if view.prompt.kind == "lay_out":
        doors = [Button(way.label, opens(way.panel), icon(way.icon), "main") for way in screen.own.doorways()]
        return (Group("grid words", (*doors, Button(_("Players"), opens("seats"), icon("people"), "main"))),)
    return ()


def _traps(screen: Screen, traps: Sequence[c.PutInPlay]) -> Parts:
    """Above the list of monsters, which is long."""
    new = Button(_("A new Trap: say what it does"), opens("describe", kind="trap"), icon("pencil"), "aside")
    buttons = *(_trap(screen, trap) for trap in traps), *([new] if screen.game.has_expansion else [])
    played = (step.revision for step in screen.view.log if any(isinstance(e, CardPutInPlay) for e in step.events))
    return (Folded(_("Trap"), buttons, next(played, 0)),) if traps else ()


def _trap(screen: Screen, trap: c.PutInPlay) -> Button:
    by_hand = Remark(screen.words.label(trap), _("You apply it yourselves"))
    return _plain(screen, trap) if trap.subject else choice(screen, trap, css="remarked", short=by_hand)


def _first_game(screen: Screen, games: Sequence[c.NewGame]) -> Parts:
    parts: list[Part] = [Button(_("Choose colours and names"), opens("new"), icon("people"), "main big")]
    parts.append(Hint(_("Or just say how many are playing:")))
    for mode in dict.fromkeys(game.mode for game in games):
        sizes = (
            choice(screen, game, css="number", short=str(len(game.players))) for game in games if game.mode == mode
        )
        parts.append(Group("grid five", tuple(sizes), screen.words.term("mode", mode)))
    return tuple(parts)


class Hint(Part, template="parts/hint.html"):
    text: str
