"""One-shots for one side of the fight."""

from markupsafe import Markup

from companion.rules.model.commands import Discard, PlayCard
from companion.table.actions import offered
from companion.words import signed
from web.pages import query
from web.pages.forms import OtherNumber
from web.pages.part import Part, Parts
from web.pages.parts.played import Played
from web.pages.screen import Screen
from web.pages.taps import base, do, opens
from web.pages.texts import _
from web.pages.widgets import Button, standie


class CardsPanel(Part, template="panels/cards.html"):
    team: str
    base: Markup
    bonuses: Parts
    other: OtherNumber
    monsters: Parts
    played: Parts


def present(screen: Screen) -> CardsPanel:
    words, team, fight = screen.words, query.team(), screen.play.open_fight()
    cards = [action.command for action in offered(screen.play, "cards", team)]
    shots = {shot.id: shot for shot in fight.one_shots}
    played = ((card, shots[card.card]) for card in cards if isinstance(card, Discard))
    return CardsPanel(
        team=words.term("team", team),
        base=base(PlayCard, team=team),
        bonuses=tuple(Button(signed(c.amount), do(c), css="number") for c in cards if isinstance(c, PlayCard)),
        other=OtherNumber("amount"),
        monsters=tuple(
            Button(f"{_('Enhancer')}: {words.monster(foe)}", opens("monster", monster=foe.id), standie(foe), "left")
            for foe in (screen.game.foes_at(fight.at) if team == "monsters" else [])
        ),
        played=tuple(Played(signed(s.amount), words.player(s.player) if s.player else "", do(c)) for c, s in played),
    )
