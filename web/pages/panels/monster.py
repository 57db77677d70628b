"""All that can be done to one monster."""

from markupsafe import Markup

from companion.rules.model.commands import Discard, EditMonster, Enhance
from companion.rules.model.facts import Known
from companion.table.actions import offered
from companion.words import Words, signed
from web.pages import query
from web.pages.card_form.contents import Contents
from web.pages.card_form.form import card_form
from web.pages.forms import numbers
from web.pages.markup import icon, shape
from web.pages.part import Part, Parts
from web.pages.parts.pictures import picture
from web.pages.parts.played import Played
from web.pages.screen import Screen
from web.pages.taps import base, do, opens
from web.pages.teaching.said import said
from web.pages.texts import _
from web.pages.widgets import Button, Tile, button_for

OTHER_LEVELS = (-10, *range(-5, 0), *range(1, 9), 10, 15)


class MonsterPanel(Part, template="panels/monster.html", keep=4):
    """Its numbers are folded away where the box has them."""

    title: str
    picture: Part | None
    enhancers: Parts
    played: Parts
    buttons: Parts
    enhance: Markup
    enhancer_fields: Parts
    bases: Parts
    edit: Markup
    numbers: Part
    is_in_the_box: bool
    said: Part


def present(screen: Screen) -> MonsterPanel:
    words, monster = screen.words, query.monster(screen)
    enhancers, played, bases, buttons = [], [], [], []
    for action in offered(screen.play, "monster", monster.id):
        match command := action.command:
            case Enhance():
                enhancers.append(Tile(signed(command.level), _treasures(words, command.treasures), do(command)))
            case Discard():
                card = next(enhancer for enhancer in monster.enhancers if enhancer.id == command.card)
                played.append(Played(signed(card.level), _treasures(words, card.treasures), do(command)))
            case EditMonster(base=colour) if colour:
                bases.append(button_for(action, words.face(colour), shape(colour)))
            case _:
                buttons.append(button_for(action, words.label(command)))
    correct = [Button(_("Correct it in the box"), opens("entry", subject=monster.card), icon("pencil"))]
    contents = Contents("monster", screen.play.card(monster), screen.game.mode, confirms=False)
    return MonsterPanel(
        title=words.monster(monster),
        picture=picture(screen, monster.card),
        enhancers=tuple(enhancers),
        played=tuple(played),
        buttons=(*buttons, *screen.own.monster_buttons(monster), *(correct if monster.card else [])),
        enhance=base(Enhance, monster=monster.id),
        enhancer_fields=(
            numbers("level", words.fact("level"), OTHER_LEVELS, 5, signed),
            numbers("treasures", words.fact("treasures"), range(-2, 4), 0, signed),
        ),
        bases=tuple(bases),
        edit=base(EditMonster, monster=monster.id),
        numbers=card_form(screen, contents, name=""),
        is_in_the_box=bool(monster.card),
        said=said(screen, Known(monster.subject, contents.known.facts), "monster", is_in_a_form=False),
    )


def _treasures(words: Words, count: int) -> str:
    return f"{words.fact('treasures')} {signed(count)}"
