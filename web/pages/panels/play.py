"""The one place to play a card: what it is, and then on whom.

`player` or `team` says that beforehand, and `card` is the command as far as it has been tapped.
"""

from collections.abc import Iterable

from flask import abort
from markupsafe import Markup
from pydantic import ValidationError

from companion.rules.model.commands import Discard, PlayCard, PutInPlay
from companion.rules.model.facts import TRAIT_SUBJECTS
from companion.rules.model.pieces import Team
from companion.rules.model.refusals import BadClause, BadFact
from companion.rules.model.traits import text_of
from companion.rules.shared.card_text.playing import kind_of_card, targets
from companion.table.actions import offered
from companion.table.actions.cards import Aiming, described, next_step, next_target, playable, settled
from companion.table.actions.fights import undecided
from companion.words import signed
from companion.words.cards import card_name, target_name
from web.pages import query
from web.pages.forms import OtherNumber
from web.pages.markup import icon, pawn
from web.pages.panels.map import room_picker
from web.pages.part import Part, Parts
from web.pages.parts.entries import entry
from web.pages.parts.picker import shelves
from web.pages.parts.played import Played
from web.pages.screen import Screen
from web.pages.taps import NOTHING, as_json, base, do, opens
from web.pages.teaching.editor import sentence
from web.pages.texts import _
from web.pages.widgets import Button, Group, standie


class OneShots(Part, template="parts/one_shots.html"):
    base: Markup
    bonuses: Parts
    other: OtherNumber
    played: Parts


class PlayPanel(Part, template="panels/play.html", keep=4):
    title: str
    one_shots: Parts
    groups: Parts


def present(screen: Screen) -> Part:
    words, play = screen.words, screen.play
    if query.has("card"):
        return _on_whom(screen, _card_in_query())
    if query.has("team"):
        team = query.team()
        kinds = ("one_shot", "enhancer") if team == "monsters" else ("one_shot",)
        cards = (card for card in playable(play) if kind_of_card(described(play, card)) in kinds)
        buttons = tuple(_what(screen, _given(screen, card, team=team)) for card in cards)
        title = _("A card for: %(team)s", team=words.term("team", team))
        return PlayPanel(title, (_one_shots(screen, team),), (Group("picks", buttons),))
    return _every_card(screen)


def _every_card(screen: Screen) -> PlayPanel:
    words, play = screen.words, screen.play
    player = query.player(screen).colour if query.has("player") else None
    offer = (PutInPlay(kind="item"), *playable(play))
    item, *cards = (_given(screen, card, player=player) if player else card for card in offer)
    known = {card.subject: card for card in cards if card.subject and card.subject not in TRAIT_SUBJECTS}
    listed = shelves(screen, sorted(known, key=words.subject), lambda subject: _tap(screen, known[subject]))

    def group(heading: str, some: Iterable[PutInPlay]) -> Group:
        return Group("picks", tuple(_what(screen, card) for card in some), heading)

    teams: tuple[Team, ...] = ("munchkins", "monsters") if undecided(play) else ()
    sides = (Button(_("A card for: %(team)s", team=words.term("team", t)), opens("play", team=t)) for t in teams)
    new = (
        Button(_("A new item"), _tap(screen, item), icon("plus"), "aside"),
        Button(_("Another card"), opens("describe", **({"player": player} if player else {})), icon("plus"), "aside"),
    )
    characters = ("half_breed", "super_munchkin")
    groups = (
        Group("grid words", (*sides, *new)),
        Group("stack", (listed,) if known else (), _("From the box")),
        group(_("Race and class"), (c for c in cards if c.subject in TRAIT_SUBJECTS or c.kind in characters)),
        group(_("Curses"), (card for card in cards if card.kind == "curse")),
        group(_("Other cards"), (card for card in cards if card.kind not in (None, "curse", *characters))),
    )
    title = _("A card for: %(team)s", team=words.player(player)) if player else _("Play a card")
    return PlayPanel(title, (), groups)


def _given(screen: Screen, card: PutInPlay, **said: str) -> PutInPlay:
    wanted = targets(described(screen.play, card))
    return card.model_copy(update={field: value for field, value in said.items() if field in wanted})


def _card_in_query() -> PutInPlay:
    try:
        return PutInPlay.model_validate_json(query.text("card"))
    except ValidationError:
        abort(400)


def _tap(screen: Screen, card: PutInPlay) -> Markup:
    card = settled(screen.play, card)
    if next_target(screen.play, card):
        return opens("play", card=as_json(card))
    return opens("list_item", player=card.player, once=1) if card.kind == "item" else do(card)


def _what(screen: Screen, card: PutInPlay) -> Part:
    if card.subject:
        return entry(screen, card.subject, _tap(screen, card))
    return Button(card_name(screen.words, card), _tap(screen, card), css="left")


def _on_whom(screen: Screen, card: PutInPlay) -> Part:
    words = screen.words
    try:
        step = next_step(screen.play, card) or abort(400)
    except (BadClause, BadFact):
        abort(400)
    if step.target == "at":
        return room_picker(screen, as_json(card), {each.at: _tap(screen, each) for each in step.answers if each.at})
    said = described(screen.play, card)
    clauses = tuple(sentence(words.grammar.sentence(each)) for each in text_of(said)) if card.subject else ()
    edit = [Button(_("What it says"), opens("text", subject=card.subject), icon("pencil"), "aside")]
    buttons = tuple(target_button(screen, step, each, _tap(screen, each)) for each in step.answers)
    groups = (
        Group("grid words", buttons, asking(step)),
        Group("stack", (*clauses, *(edit if card.subject else []))),
    )
    return PlayPanel(card_name(words, card), (), groups)


def asking(step: Aiming) -> str:
    return {"team": _("For which side?"), "side": _("Which link?")}.get(step.target) or _("On whom?")


def target_button(screen: Screen, step: Aiming, card: PutInPlay, tap: Markup) -> Button:
    picture: Markup | Part = NOTHING
    css = ""
    if step.target == "monster" and card.monster:
        picture = standie(screen.play.monster(card.monster))
    elif step.target == "side":
        picture = icon(str(card.side))
    elif step.target != "team" and card.player:
        picture, css = pawn(screen.play.player(card.player)), f"tinted {card.player}"
    return Button(target_name(screen.words, card, step.target), tap, picture, css)


def _one_shots(screen: Screen, team: Team) -> OneShots:
    words, shots = screen.words, {shot.id: shot for shot in screen.play.open_fight().one_shots}
    cards = [action.command for action in offered(screen.play, "cards", team)]
    played = ((card, shots[card.card]) for card in cards if isinstance(card, Discard))
    return OneShots(
        base=base(PlayCard, team=team),
        bonuses=tuple(Button(signed(c.amount), do(c), css="number") for c in cards if isinstance(c, PlayCard)),
        other=OtherNumber("amount"),
        played=tuple(
            Played(signed(shot.amount), shot.name or (words.player(shot.player) if shot.player else ""), do(card))
            for card, shot in played
        ),
    )
