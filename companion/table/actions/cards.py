"""Playing any card: what it is, and then on whom or on what."""

from collections.abc import Iterator
from typing import Any, NamedTuple, get_args

from companion.rules.model.clauses import clause
from companion.rules.model.commands import PutInPlay
from companion.rules.model.facts import CARD_KIND, TEXT, Known
from companion.rules.model.pieces import ENTRANCE_LINKS, Side, Team, link_key
from companion.rules.shared.card_text.playing import Target, known_cards, targets
from companion.rules.shared.learning import check_facts
from companion.rules.shared.play import Play
from companion.table.actions.fights import ENHANCERS, undecided
from companion.table.teaching.vocabulary import is_for

_CURSES: tuple[dict[str, Any], ...] = (
    {"levels": -1},
    {"health": -1},
    *({"lose": loss} for loss in ("headgear", "armor", "footgear", "item", "big", "race", "class")),
)
_MAGIC: tuple[dict[str, Any], ...] = ({"sends": "munchkin"}, {"sends": "monster"}, {"link": "wall"}, {"lifts": True})


class Aiming(NamedTuple):
    """The next thing to say about a card, with the card as each answer leaves it."""

    target: Target
    answers: list[PutInPlay]


def plain_cards(play: Play) -> Iterator[PutInPlay]:
    """The kinds of card that need no entry in the box."""
    yield from (PutInPlay(kind=kind) for kind in ("go_up_a_level", "half_breed", "super_munchkin", "cheat"))
    yield from [PutInPlay(kind="monster")] if undecided(play) else []
    yield from (PutInPlay(kind="enhancer", facts={"bonus": by, "treasures": more}) for by, more in ENHANCERS)
    for kind, results in (("curse", _CURSES), ("other", _MAGIC)):
        for said in (clause("play", then) for then in results):
            if is_for(said, play.game.mode):
                yield PutInPlay.model_validate({"kind": kind, "facts": {TEXT.name: [said]}})


def playable(play: Play) -> list[PutInPlay]:
    """Every card that has something to be played on now, without its targets."""
    cards = (*(PutInPlay(subject=known.subject) for known in known_cards(play)), *plain_cards(play))
    return [card for card in cards if not (target := next_target(play, card)) or _answers(play, card, target)]


def described(play: Play, card: PutInPlay) -> Known:
    """What the box knows of it, or else what the command says. Raises Refusal."""
    if card.subject:
        return play.box[card.subject]
    listed = card.kind if card.kind in ("item", "monster") else "card"
    facts: dict[str, Any] = {**check_facts(listed, card.facts), CARD_KIND.name: card.kind}
    return Known("", facts)


def next_target(play: Play, card: PutInPlay) -> Target | None:
    """None for a card that is ready to be played."""
    return next((each for each in targets(described(play, card)) if each not in card.model_fields_set), None)


def next_step(play: Play, card: PutInPlay) -> Aiming | None:
    """None for a card that is ready to be played."""
    if not (target := next_target(play, card)):
        return None
    given = card.model_dump(exclude_unset=True)
    return Aiming(target, [PutInPlay(**given | fields) for fields in _answers(play, card, target)])


def settled(play: Play, card: PutInPlay) -> PutInPlay:
    """Where only one monster can be meant, it is not asked for."""
    step = next_step(play, card) if next_target(play, card) == "monster" else None
    return step.answers[0] if step and len(step.answers) == 1 else card


def _answers(play: Play, card: PutInPlay, target: Target) -> list[dict[str, Any]]:
    game, fight = play.game, undecided(play)
    match target:
        case "player":
            return [{"player": player.colour} for player in game.players]
        case "team":
            return [{"team": team} for team in get_args(Team) if fight]
        case "monster":
            is_here = fight and "at" not in targets(described(play, card))
            return [{"monster": each.id} for each in (game.foes_at(fight.at) if fight and is_here else game.monsters)]
        case "item":
            owners = (player for player in game.players if card.player in (None, player.colour))
            return [{"player": p.colour, "item": item.id} for p in owners for item in p.items if not item.cheat]
        case "at":
            return [{"at": room.at} for room in game.rooms]
        case "side":
            return [{"side": side} for side in Side if card.at and link_key(card.at, side) not in ENTRANCE_LINKS]
