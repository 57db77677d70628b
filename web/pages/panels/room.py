"""All that can be done to one room."""

from typing import NamedTuple

from markupsafe import Markup

from companion.rules.model import commands as c
from companion.rules.model.pieces import Cell, Side
from companion.rules.model.state import Pile
from companion.table.actions import Action, offered
from companion.table.actions.board import place
from companion.words import Words, signed
from web.pages import query
from web.pages.markup import art, icon, shape
from web.pages.part import Part, Parts
from web.pages.parts.entries import item_label
from web.pages.parts.pictures import picture, pictured_standie
from web.pages.screen import Screen
from web.pages.taps import do, opens, unfinished
from web.pages.texts import _
from web.pages.widgets import Button, button_for


class PileList(NamedTuple):
    letter: str
    discard: Markup
    amounts: tuple[tuple[str, str], ...]
    listed: Parts


class LinkRow(NamedTuple):
    side: Side
    name: str
    link: str
    buttons: Parts


class RoomPanel(Part, template="panels/room.html", keep=4):
    """`danger` and `unforeseen` are the colours on which a monster ends here, or may."""

    title: str
    picture: Part | None
    danger: str
    unforeseen: str
    buttons: Parts
    piles: tuple[PileList, ...]
    munchkins: Parts
    links: tuple[LinkRow, ...]
    tokens: Parts
    changes: Parts


def present(screen: Screen) -> RoomPanel:
    words, room, forecast = screen.words, query.room(screen), screen.view.forecast
    at, piles = room.at, {pile.letter: pile for pile in screen.game.piles}
    buttons = [
        Button(words.monster(m), opens("monster", monster=m.id), pictured_standie(screen, m))
        for m in screen.game.monsters_at(at)
    ]
    dropped, munchkins, tokens, changes = [], [], [], []
    links: dict[Side, list[Button]] = {side: [] for side in Side}
    for action in offered(screen.play, "room", place(at)):
        match command := action.command:
            case c.RemovePile():
                dropped.append(_pile(words, piles[command.letter], do(command)))
            case c.MoveMunchkin():
                munchkins.append(button_for(action, words.player(command.player), shape(command.player)))
            case c.SetLink():
                links[command.side].append(_link(words, action, command))
            case c.SetToken():
                tokens.append(button_for(action, words.term("token", command.token)))
            case c.AddMonster():
                buttons.append(button_for(action, _("Add a monster"), icon("claw")))
            case c.RemoveRoom():
                changes += [*_swap_and_move(at), button_for(action, _("Remove this room"))]
    return RoomPanel(
        title=words.subject(room.face),
        picture=picture(screen, room.face),
        danger=words.faces(forecast.rooms.get(at, [])) if forecast else "",
        unforeseen=words.faces(forecast.unknown) if forecast else "",
        buttons=(
            *buttons,
            Button(_("Name, arrows and icons"), opens("entry", subject=room.face), icon("pencil")),
            Button(_("What it says"), opens("text", subject=room.face), icon("scroll")),
        ),
        piles=tuple(dropped),
        munchkins=tuple(munchkins),
        links=tuple(
            LinkRow(side, words.term("side", side), words.term("link", screen.play.known_link(at, side)), tuple(row))
            for side, row in links.items()
        ),
        tokens=tuple(tokens),
        changes=tuple(changes),
    )


def _pile(words: Words, pile: Pile, discard: Markup) -> PileList:
    amounts = [(words.term("stat", "gold"), str(pile.gold))] if pile.gold else []
    amounts += [(words.term("stat", "gear"), signed(pile.gear))] if pile.gear else []
    amounts += [(words.term("stat", "big_items"), str(pile.big_items))] if pile.big_items else []
    return PileList(pile.letter, discard, tuple(amounts), tuple(item_label(words, item) for item in pile.items))


def _link(words: Words, action: Action, command: c.SetLink) -> Button:
    spoken = f"{words.term('side', command.side)}: {words.term('link', command.link)}"
    if command.link:
        return button_for(action, "", art(f"link-{command.link}", "link"), spoken=spoken)
    return button_for(action, "?", spoken=spoken)


def _swap_and_move(at: Cell) -> list[Button]:
    replace = opens("pick", kind="room", then=unfinished(c.LayRoom, at=at, mistaken=False))
    return [
        Button(_("Swap for another"), opens("pick", kind="room", then=unfinished(c.LayRoom, at=at)), icon("deal")),
        Button(_("A card replaces it"), replace, icon("card")),
        Button(_("Move this room"), opens("map", field="to", then=unfinished(c.MoveRoom, at=at)), icon("map")),
    ]
