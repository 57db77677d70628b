"""Changing one munchkin's roll at hand, and the clauses that have a part in it."""

from companion.rules.model.commands import AdjustRoll, Command, Discard, Overrule
from companion.rules.model.sources import Citation
from companion.rules.shared.card_text.overruling import roll_at_hand
from companion.table.actions import offered
from companion.table.actions.rolls import left_out, weighing
from companion.words import signed
from web.pages import query
from web.pages.markup import icon, shape
from web.pages.part import Part, Parts
from web.pages.screen import Screen
from web.pages.taps import do, opens
from web.pages.teaching.cited import cited, opens_text
from web.pages.texts import _
from web.pages.widgets import Button, button_for


class RollPanel(Part, template="panels/roll.html"):
    """Each of the `clauses` has a button that opens its source, and one that leaves it out or brings it back."""

    title: str
    dice: Parts
    points: Parts
    switches: Parts
    clauses: tuple[tuple[Button, Button], ...]
    player: Button


def present(screen: Screen) -> RollPanel:
    words, play, player = screen.words, screen.play, query.player(screen)
    roll = query.found(roll_at_hand(play, player))
    dice, points, switches = [], [], []
    for action in offered(play, "roll", player.colour):
        command = action.command
        assert isinstance(command, AdjustRoll)
        if command.points:
            points.append(Button(signed(command.points), do(command), css="number", spoken=words.label(command)))
        elif command.dice:
            dice.append(button_for(action, words.label(command), icon("dice")))
        else:
            switches.append(button_for(action, words.label(command)))

    def row(citation: Citation, label: str, command: Command) -> tuple[Button, Button]:
        said = cited(screen, citation.source, citation.clause)
        return Button(said, opens_text(citation.source), css="left"), Button(label, do(command))

    clauses = [
        row(each, _("Take back"), Discard(card=each.source.card))
        if each.source.kind == "table" and each.source.card
        else row(each, _("Leave it out"), Overrule(clause=each.ref))
        for each in weighing(play, player)
    ]
    clauses += [row(each, _("Count it"), Overrule(clause=each.ref, overruled=False)) for each in left_out(play)]
    name, occasion = (
        words.player(player.colour),
        {"fight": _("Combat"), "search": _("Search"), "run_away": _("Run Away")},
    )
    return RollPanel(
        title=f"{name}: {occasion[roll]}",
        dice=tuple(dice),
        points=tuple(points),
        switches=tuple(switches),
        clauses=tuple(clauses),
        player=Button(_("Level, gear and more"), opens("player", player=player.colour), shape(player.colour)),
    )
