"""One way to play any card on anyone. What its kind does is done by the ordinary commands; its text does the rest."""

from typing import Any, Literal, NamedTuple, TypeVar, cast

from companion.rules.model import commands, events, facts, refusals
from companion.rules.model.clauses import fold
from companion.rules.model.commands import PutInPlay
from companion.rules.model.facts import Kind, Known, Subject, trait_subject
from companion.rules.model.pieces import Class, Link, Race
from companion.rules.model.sources import Source
from companion.rules.model.state import Drawing, Ends, Munchkin
from companion.rules.model.tasks import Playing, Resolving
from companion.rules.model.text import NO_TEXT, Text
from companion.rules.model.traits import text_of
from companion.rules.shared.adjusting import adjust
from companion.rules.shared.card_text.leftovers import lasting_card
from companion.rules.shared.card_text.moments import due_of
from companion.rules.shared.card_text.scene import Scene
from companion.rules.shared.card_text.texts import Written
from companion.rules.shared.learning import check_facts
from companion.rules.shared.offers import toggle_trait
from companion.rules.shared.play import Play, make_room_in
from companion.rules.shared.ruleset import Handlers

Target = Literal["player", "team", "monster", "item", "at", "side"]
T = TypeVar("T")


class Card(NamedTuple):
    """A card as it is played. One that was only described has no subject."""

    kind: str
    known: Known

    @property
    def subject(self) -> Subject | None:
        return Subject(self.known.subject) if self.known.subject else None


def kind_of_card(known: Known) -> str:
    """`item`, `monster`, or one of the kinds of card."""
    subject = Subject(known.subject)
    if trait := facts.TRAIT_SUBJECTS.get(subject):
        return "race" if isinstance(trait, Race) else "class"
    return subject.kind if subject.kind in ("item", "monster") else known.get(facts.CARD_KIND) or "other"


def known_cards(play: Play) -> list[Known]:
    """What can be picked in this game: its races and classes, and the box's Items, and its other cards by name."""
    mode = play.game.mode
    named = [known for known in play.box.of_kind("card", mode) if known.get(facts.NAME)]
    return [*(play.box[trait_subject(mode, trait)] for trait in facts.TRAITS), *play.box.of_kind("item", mode), *named]


def targets(known: Known) -> list[Target]:
    """The fields that playing it takes, in the order in which to ask for them."""
    kind, results = kind_of_card(known), [each.then for each in text_of(known) if "play" in each.when]
    if any(then.link for then in results):
        return ["at", "side"]
    if sent := next((then.sends for then in results if then.sends), None):
        return ["player" if sent == "munchkin" else "monster", "at"]
    if kind == "one_shot" and known.facts.get(facts.ITEM_BONUS.name):
        return ["team"]
    if kind == "enhancer" or any(then.removes for then in results):
        return ["monster"]
    is_for_all = results and all(each.whom == "everyone" for each in text_of(known))
    return [] if kind in ("trap", "monster") or is_for_all else ["item"] if kind == "cheat" else ["player"]


def _identify(command: PutInPlay, play: Play) -> Card:
    box, mode, kind, subject = play.box, play.game.mode, command.kind, command.subject
    naming = {facts.NAME.name: command.name or command.facts.get(facts.NAME.name) or None}
    name = str(check_facts("card", naming)[facts.NAME.name] or "")
    if name and not subject:
        trait = next((trait for trait in facts.TRAITS if trait == fold(name)), None)
        lists = [kind if kind in ("item", "monster") else "card"] if kind else ["card", "item", "monster"]
        found = (found for listed in lists if (found := box.find(listed, name, mode)))
        subject = trait_subject(mode, trait) if trait and kind in (None, "race", "class") else next(found, None)
    if subject and not (box.has_subject(subject) and Subject(subject).kind not in ("room", "general", "entrance")):
        raise refusals.NoSuchSubject()
    if subject in facts.TRAIT_SUBJECTS:
        subject = trait_subject(mode, facts.TRAIT_SUBJECTS[Subject(subject)])
    listed = Subject(subject).kind if subject else kind if kind in ("item", "monster") else "card"
    stated = {fact: value for fact, value in command.facts.items() if fact != facts.NAME.name}
    checked = check_facts(listed, stated | ({facts.CARD_KIND.name: kind} if kind and listed == "card" else {}), name)
    given = {fact: value for fact, value in checked.items() if value is not None}
    if subject and not command.subject and any(box[subject].facts.get(k, v) != v for k, v in given.items()):
        raise refusals.NameTaken(name)  # Another card is described, and must not overwrite the one of that name.
    if name and not subject:
        subject = box.named(cast("Kind", listed), name, mode)
    if subject:
        box.learn(subject, given)
    known = box[subject] if subject else Known("", given)
    return Card(kind_of_card(known) if subject or listed == "card" else listed, known)


def _play(command: PutInPlay, play: Play) -> None:
    game, card = play.game, _identify(command, play)
    player = play.player(command.player or (game.fight.main if game.fight else game.turn.player))
    subject, text = card.subject, text_of(card.known)
    if card.kind == "item":
        described: dict[str, Any] = {} if subject else dict(card.known.facts)
        return play.handle(commands.AddItem(player=player.colour, subject=subject, facts=described))
    if card.kind == "monster":
        return play.handle(commands.AddMonster(subject=subject, at=command.at))
    source = Source("card", "played", subject)
    play.emit(events.CardPutInPlay(player.colour, source, card.kind))
    _do_as_its_kind(play, command, card, player)
    is_lasting = any(each.when != ("play",) for each in text)
    if is_lasting and card.kind not in ("enhancer", "trap") and subject not in facts.TRAIT_SUBJECTS:
        make_room_in(player.effects)
        ends = _ends(card, is_fighting=player in game.fighters)
        player.effects.append(
            lasting_card(play, ends, card.known.get(facts.NAME), subject, NO_TEXT if subject else text)
        )
    if text.has("play"):
        _move_things(play, command, text, player)
        monster = command.monster and play.monster(command.monster).id
        play.interrupt(Playing(player.colour, source, text, monster, _trap_room(play, player, card)))


def _ends(card: Card, *, is_fighting: bool) -> Ends | None:
    match card.known.get(facts.LASTS):
        case "next_fight":
            return "next_fight"
        case "turn":
            return "turn"
        case None if card.kind == "one_shot":
            return "fight" if is_fighting else "next_fight"
    return None


def _trap_room(play: Play, player: Munchkin, card: Card) -> tuple[int, int] | None:
    drawn = next((task.at for task in play.game.agenda if isinstance(task, Drawing)), player.at)
    return drawn if card.kind == "trap" else None


def _do_as_its_kind(play: Play, command: PutInPlay, card: Card, player: Munchkin) -> None:
    known, colour, text = card.known, player.colour, text_of(card.known)
    bonus, trait = known.get(facts.ITEM_BONUS) or 0, facts.TRAIT_SUBJECTS.get(Subject(known.subject))
    match card.kind:
        case "race" | "class" if isinstance(trait, Race | Class):
            if trait not in player.traits:
                play.handle(toggle_trait(player, trait))
        case "half_breed":
            play.handle(commands.SetCharacter(player=colour, half_breed=True))
        case "super_munchkin":
            play.handle(commands.SetCharacter(player=colour, super_munchkin=True))
        case "cheat":
            barred = [item.id for item in player.items if not item.cheat and not player.can_use(item)]
            play.handle(commands.EditItem(item=_need("item", command.item, barred), cheat=True, in_use=True))
        case "go_up_a_level" if not any(each.then.levels for each in text if "play" in each.when):
            adjust(play, player, "level", 1)
        case "one_shot" if bonus:
            play.handle(commands.PlayCard(team=command.team, amount=bonus))
            shot = play.open_fight().one_shots[-1]
            shot.name, shot.subject = known.get(facts.NAME), card.subject
        case "enhancer":
            foes = [monster.id for monster in play.game.monsters_at((play.game.fight or player).at)]
            monster = play.monster(_need("monster", command.monster, foes))
            play.handle(
                commands.Enhance(monster=monster.id, level=bonus, treasures=known.get(facts.EXTRA_TREASURES) or 0)
            )
            enhancer = monster.enhancers[-1]
            enhancer.name, enhancer.subject = known.get(facts.NAME), card.subject
            enhancer.text = NO_TEXT if card.subject else text
        case "trap" if not text.has("play"):
            play.remind("trap", player)
        case _ if not text and (note := known.get(facts.NOTE)):
            play.emit(events.NoteShown(Source("card", "played", card.subject), note))


def _need(field: Target, given: T | None, candidates: list[T]) -> T:
    """What was given, or else the only one that could be meant."""
    if given is None and len(candidates) != 1:
        raise refusals.NeedsTarget(field)
    return candidates[0] if given is None else given


def _move_things(play: Play, command: PutInPlay, text: Text, player: Munchkin) -> None:
    """The table says where, so these have no conditions to weigh; the fixed rules refuse what they must."""
    for then in (each.then for each in text if "play" in each.when):
        if then.link:
            at, side = _need("at", command.at, []), _need("side", command.side, [])
            play.handle(commands.SetLink(at=at, side=side, link=Link(then.link)))
        if then.sends == "munchkin":
            play.handle(commands.MoveMunchkin(player=player.colour, at=_need("at", command.at, [])))
        elif then.sends:
            monster = _need("monster", command.monster, [monster.id for monster in play.game.monsters])
            play.handle(commands.EditMonster(monster=monster, at=_need("at", command.at, [])))


def _work_out(task: Playing, play: Play) -> None:
    """A Trap concerns everyone in its room, and a clause for `everyone` all the living."""
    game, written = play.game, Written(task.source, task.text)
    chosen = [monster for monster in game.monsters if monster.id == task.monster] or None
    tasks = []
    for player in game.players:
        is_target = player.at == task.trap_at and not player.dead if task.trap_at else player.colour == task.player
        parts = [
            p
            for p in task.text.parts.get(("play",), ())
            if is_target or (p.clause.whom == "everyone" and not player.dead)
        ]
        monsters = chosen or (game.foes_at(game.fight.at) if game.fight else None)
        due = due_of(Scene(play, player, "play", monsters), [(written, part) for part in parts])
        if due or (is_target and task.trap_at):
            tasks.append(Resolving(player.colour, due, if_nothing="dxm" if task.trap_at else None))
    play.finish(task)
    play.interrupt(*tasks)
    if not tasks and game.find(task.player):
        play.emit(events.NoEffect(task.player, task.source))


HANDLERS: Handlers = {PutInPlay: _play, Playing: _work_out}
