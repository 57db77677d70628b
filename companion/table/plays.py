"""What a card or tile that was shown would answer, or how it could be played."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, get_args

from companion.rules.engine import Position, apply
from companion.rules.model import commands as c
from companion.rules.model import prompts
from companion.rules.model.commands import Command, ConfirmDraft, ShownKind
from companion.rules.model.facts import NAME, PICTURE, Known, Subject
from companion.rules.model.pieces import Colour, Mode
from companion.rules.model.refusals import Refusal
from companion.rules.model.state import Game
from companion.rules.shared.card_text.playing import Target
from companion.table.actions.cards import next_step
from companion.table.drafts import Draft
from companion.table.filling import fill, lesson, shown_kind
from companion.table.proposals import Proposal
from companion.table.shortcuts import to_next_door

TARGETS = set(get_args(Target))


class Confirmed(NamedTuple):
    """What confirming a draft comes to: the entry that it is, what that learns, and what is done with it."""

    known: Known
    learn: c.Learn | None
    move: Command | None
    first: tuple[Command, ...] = ()
    """What goes without saying before the move."""

    @property
    def commands(self) -> list[Command]:
        return [command for command in (self.learn, *self.first, self.move) if command]


def mode_of(position: Position) -> Mode:
    """The game in play, or else Quest."""
    return position.game.mode if position.game else "quest"


def confirmed(position: Position, draft: Draft, command: ConfirmDraft) -> Confirmed:
    """Raises Refusal."""
    subject, learn = lesson(draft, command, position.box, command.game or mode_of(position))
    known = (apply(None, position.box, [learn]).box if learn else position.box)[subject]
    game = position.game
    if not command.play or draft.is_for_box or not game or game.winners is not None:
        return Confirmed(known, learn, None)
    move = answer(position, known) or _naming(position, known)
    if not move and shown_kind(known) == "monster" and game.mode == "cards" and not game.fight:
        move = c.StartFight(player=command.player or _next_to_fight(position), subject=subject)
        if (shortcut := to_next_door(position)) and move.player == shortcut.position.prompt.player:
            return Confirmed(known, learn, move, shortcut.skipped)
    elif not move and shown_kind(known) != "room":
        move = c.PutInPlay(subject=subject, **command.model_dump(include=TARGETS, exclude_unset=True))
    return Confirmed(known, learn, move)


def _next_to_fight(position: Position) -> Colour:
    """Card game: once a turn's fight or loot is over, a monster is behind the next player's door."""
    shortcut = to_next_door(position)
    return (shortcut.position if shortcut else position).read().game.turn.player


def asked_for(position: Position) -> Literal["room", "monster"] | None:
    """The kind of component that the prompt asks for."""
    match position.prompt.topic:
        case prompts.PickRoom():
            return "room"
        case prompts.PickMonster() | prompts.PickBoss() | prompts.KickOpenTheDoor():
            return "monster"
        case prompts.Question(monster=monster) if monster and not monster.card:
            return "monster"
    return None


def answer(position: Position, known: Known) -> Command | None:
    """The answer that this entry is, if the prompt asks for one of its kind."""
    kind, prompt, subject = asked_for(position), position.prompt, known.subject
    if not kind or Subject(subject).kind != kind:
        return None
    if isinstance(prompt.topic, prompts.KickOpenTheDoor) and prompt.player:
        return c.StartFight(player=prompt.player, subject=subject)
    if isinstance(prompt.topic, prompts.Question) and prompt.topic.monster:
        return c.EditMonster(monster=prompt.topic.monster.id, subject=subject)
    if position.game and is_in_play(position.game, subject) and known.get(NAME):
        return c.Pick(kind=kind, name=known.get(NAME))
    return c.Pick(kind=kind, subject=subject)


def is_in_play(game: Game, subject: str) -> bool:
    return any(room.face == subject for room in game.rooms) or any(each.card == subject for each in game.all_monsters)


def _naming(position: Position, known: Known) -> Command | None:
    """While the table is asked about a room or monster that was never identified, this is likely to be it."""
    topic, subject = position.prompt.topic, Subject(known.subject)
    if not isinstance(topic, prompts.Question) or topic.subject.kind != subject.kind or topic.subject == subject:
        return None
    if position.box[topic.subject].facts.keys() & {NAME.name, PICTURE.name} or not position.game:
        return None
    if monster := next((each for each in position.game.monsters if each.card == topic.subject), None):
        return c.EditMonster(monster=monster.id, subject=subject, mistaken=True)
    room = next((room for room in position.game.rooms if room.face == topic.subject), None)
    return c.LayRoom(at=room.at, subject=subject) if room else None


def plays(
    position: Position, draft: Draft, kind: ShownKind | None = None, subject: str | None = None
) -> list[ConfirmDraft]:
    """The ways to confirm a draft that the rules would accept, the obvious one first. The last one plays nothing."""
    chosen = {key: value for key, value in (("kind", kind), ("subject", subject)) if value}
    plain = ConfirmDraft.model_validate({"draft": draft.id, **chosen})
    steps = []
    with suppress(Refusal):
        known, learn, move, _ = confirmed(position, draft, plain)
        if move:
            learned = position._replace(box=apply(None, position.box, [learn]).box) if learn else position
            for aim in _aims(learned, draft, known, move):
                with suppress(Refusal):
                    apply(learned.game, learned.box, [move.model_copy(update=aim)])
                    steps.append(plain.model_copy(update=aim))
    return [*steps, plain.model_copy(update={"play": False})]


def _aims(position: Position, draft: Draft, known: Known, move: Command) -> list[dict[str, Any]]:
    """Whom or what it may be for: first the player whose phone showed it, or else the one whose turn it is."""
    play = position.read()
    game = play.game
    is_own = draft.holder and game.find(draft.holder) and shown_kind(known) not in ("curse", "monster")
    first = draft.holder if is_own else game.fight.main if game.fight else game.turn.player
    aims: list[dict[str, Any]] = [{}]
    if isinstance(move, c.StartFight) and not asked_for(position):
        aims, first = [{"player": player.colour} for player in game.players], move.player
    elif isinstance(move, c.PutInPlay) and (step := next_step(play, move)):
        whole = (card for card in step.answers if not next_step(play, card))
        aims = [card.model_dump(include=TARGETS, exclude_unset=True) for card in whole]
    near = {monster.id for monster in game.monsters_at((game.fight or play.current).at)}
    return sorted(aims, key=lambda aim: aim.get("player") != first and aim.get("monster") not in near)


@dataclass(frozen=True)
class Offer(Proposal):
    """The draft that is put before a player now. It is worked out for each view, from the drafts that wait."""

    draft: Draft
    reason: Literal["reading", "unsure", "new", "unasked"]
    ways: tuple[Command, ...]
    is_pressing: bool
    """Whether it was shown for this prompt, or answers it. Otherwise the prompt's own choices come first."""

    @property
    def pictures(self) -> tuple[bytes, ...]:
        return (self.draft.jpeg,)

    @property
    def steps(self) -> tuple[Command, ...]:
        return self.ways

    @property
    def is_question(self) -> bool:
        return self.is_pressing and self.reason == "unsure"

    def reconsidered(self, position: Position) -> "Offer":
        return offer_of(position, self.draft, is_fresh=self.is_pressing)


def offer_of(position: Position, draft: Draft, *, is_fresh: bool) -> Offer:
    """One that `is_fresh` was shown for this prompt."""
    dismiss = c.DismissDraft(draft=draft.id)
    if draft.is_being_read:
        return Offer(draft, "reading", (), False)
    *ways, keep = plays(position, draft)
    is_pressing = is_fresh or _fits(position, draft)
    if draft.is_known:
        return Offer(draft, "unasked", (*ways, dismiss) if ways else (), is_pressing)
    if draft.subject:
        return Offer(draft, "unsure", (*(ways or [keep]), c.DoubtDraft(draft=draft.id), dismiss), is_pressing)
    return Offer(draft, "new", (*ways, keep, dismiss), is_pressing)


def offer_among(position: Position, drafts: Sequence[Draft], prompt_began: int) -> Offer | None:
    """One that answers the prompt, or else the latest. `prompt_began` is a revision."""
    playable = [draft for draft in drafts if not draft.is_for_box]
    draft = next((draft for draft in playable if _fits(position, draft)), next(iter(playable), None))
    return offer_of(position, draft, is_fresh=draft.shown_at >= prompt_began) if draft else None


def _fits(position: Position, draft: Draft) -> bool:
    """Whether it is of the kind that the prompt asks for."""
    kind = asked_for(position)
    return bool(kind) and not draft.is_being_read and fill(draft, position.box, mode_of(position)).listed == kind
