"""Cards that are being played, and what they are played on."""

from companion.rules.model.commands import PutInPlay
from companion.rules.model.facts import ITEM_BONUS
from companion.rules.model.traits import text_of
from companion.rules.shared.card_text.playing import Target, targets
from companion.table.actions.cards import described
from companion.words.clauses import sentence_case
from companion.words.names import Names
from companion.words.numbers import signed


def card_name(names: Names, card: PutInPlay) -> str:
    """By its name, or else by what it does."""
    if card.subject:
        return names.subject(card.subject)
    known = described(names.view.position.read(), card)
    if text := text_of(known):
        return sentence_case(names.result(text[0].then))
    kind, bonus = names.term("card_kind", card.kind), known.get(ITEM_BONUS)
    return f"{kind} {signed(bonus)}" if bonus else kind


def target_name(names: Names, card: PutInPlay, target: Target) -> str:
    play = names.view.position.read()
    match target:
        case "player":
            return names.player(card.player)
        case "team":
            return names.term("team", card.team)
        case "monster":
            return names.monster(play.monster(card.monster or ""))
        case "item":
            name = next((each.name for each in play.game.cards if each.id == card.item), None)
            return f"{names.player(card.player)}: {name or names.gettext('Item')}"
        case "at":
            return names.subject(play.room(card.at or (0, 0)).face)
        case "side":
            return names.term("side", card.side)


def card_label(names: Names, card: PutInPlay) -> str:
    """The card, and all that has been said of where it goes."""
    wanted = targets(described(names.view.position.read(), card))
    said = (target_name(names, card, target) for target in wanted if target in card.model_fields_set)
    return " → ".join((card_name(names, card), *said))
