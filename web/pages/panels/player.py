"""All that can be done to one munchkin."""

from typing import get_args

from markupsafe import Markup

from companion.rules.model import commands as c
from companion.rules.model.facts import trait_subject
from companion.rules.model.pieces import Colour, Sex
from companion.rules.model.state import Munchkin
from companion.rules.model.traits import text_of
from companion.table.actions import offered
from web.pages import query
from web.pages.forms import TextField, chip
from web.pages.markup import icon
from web.pages.part import Part, Parts
from web.pages.parts.deeds import deed
from web.pages.parts.gear_list import GearList, gear_list
from web.pages.parts.stats import tile
from web.pages.screen import Screen
from web.pages.taps import base, do, opens
from web.pages.teaching.cited import Cited
from web.pages.texts import _
from web.pages.widgets import Button

SECOND_CARDS = ("half_breed", "super_munchkin")


class PlayerPanel(Part, template="panels/player.html"):
    colour: Colour
    name: str
    stats: Parts
    races: Parts
    classes: Parts
    usual: Parts
    texts: Parts
    gear: GearList
    rename: Markup
    name_field: TextField
    sexes: Parts
    otherwise: Parts


def present(screen: Screen) -> PlayerPanel:
    words, player = screen.words, query.player(screen)
    usual, otherwise = screen.own.player_buttons(screen, player)
    trades = (
        Button(_("Buy a level"), opens("buy_level", player=player.colour), icon("level")),
        Button(_("Give or trade"), opens("give", player=player.colour), icon("deal")),
    )
    return PlayerPanel(
        colour=player.colour,
        name=words.player(player.colour),
        stats=tuple(tile(screen, player, stat) for stat in screen.play.rules.stats),
        races=_switches(screen, player, "races"),
        classes=_switches(screen, player, "classes"),
        usual=(*(() if player.dead else trades), *usual, *_abilities(screen, player)),
        texts=_texts(screen, player),
        gear=gear_list(screen, player),
        rename=base(c.SetCharacter, player=player.colour),
        name_field=TextField("name", _("Name"), player.name or ""),
        sexes=tuple(chip("sex", sex, words.term("trait", sex), is_checked=sex == player.sex) for sex in get_args(Sex)),
        otherwise=(
            *otherwise,
            *deed(screen, player, c.StartTurn, "hourglass", _("Start their turn now")),
            *deed(screen, player, c.Revive, "spark", _("Bring back to life")),
            *deed(screen, player, c.Perish, "skull", _("Death")),
            *deed(screen, player, c.RemovePlayer, "door", _("Leave the game")),
        ),
    )


def _switches(screen: Screen, player: Munchkin, field: str) -> Parts:
    return tuple(
        Button(
            screen.words.term("trait", action.trait),
            do(action.command),
            css="aside" if action.trait in SECOND_CARDS else "",
            is_on=action.is_on,
            key=action.trait,
        )
        for action in offered(screen.play, "character", player.colour)
        if field in action.command.model_fields_set
    )


def _abilities(screen: Screen, player: Munchkin) -> Parts:
    commands = (action.command for action in offered(screen.play, "abilities", player.colour))
    return tuple(Button(screen.words.label(command), do(command), icon("spark")) for command in commands)


def _texts(screen: Screen, player: Munchkin) -> Parts:
    """What their races and classes say, and the way to change that."""

    def button(subject: str) -> Button:
        said = " ".join(map(screen.words.clause, text_of(screen.view.box[subject]))) or _("Nothing is taught yet.")
        return Button(
            Cited(screen.words.subject(subject), said), opens("text", subject=subject), icon("pencil"), "left aside"
        )

    return tuple(button(trait_subject(screen.game.mode, trait)) for trait in player.traits)
