"""Playing a card that the box does not know, by what it says. With a name it is kept."""

from collections.abc import Iterator

from markupsafe import Markup

from companion.rules.model.commands import PutInPlay
from companion.rules.model.facts import LASTS, Known
from companion.rules.model.pieces import CardKind
from companion.rules.model.text import NO_TEXT, Text
from companion.table.actions.cards import next_step
from companion.table.actions.fights import undecided
from companion.words import signed
from web.pages import forms, query
from web.pages.panels.play import asking, target_button
from web.pages.part import Part, Parts
from web.pages.screen import Screen
from web.pages.taps import acts, base, completes
from web.pages.teaching.lesson import drafted
from web.pages.teaching.said import said
from web.pages.texts import _
from web.pages.widgets import Button, Group


class DescribePanel(Part, template="panels/describe.html", keep=4):
    base: Markup
    fields: Parts
    asking: str
    targets: Parts


def present(screen: Screen) -> DescribePanel:
    words, game, text = screen.words, screen.game, drafted(NO_TEXT)
    kinds: list[CardKind] = ["curse", "one_shot", "go_up_a_level", "other"]
    kinds += ["enhancer"] if game.monsters else []
    kinds += ["trap"] if game.has_expansion and game.rooms else []
    kind = query.one_of("kind", *kinds) if query.has("kind") else kinds[0]
    has_bonus = kind == "enhancer" or bool(kind == "one_shot" and undecided(screen.play) and not text)
    switches = (Button(words.term("card_kind", k), acts("amend", f"kind={k}"), is_on=k == kind, key=k) for k in kinds)
    fields = (
        Group("row fill", tuple(switches)),
        forms.TextField("name", _("A name, to keep it in the box")),
        *_numbers(screen, kind, text, has_bonus=has_bonus),
        said(screen, Known("", {}), kind),
    )
    bonus = {"bonus": 5} if has_bonus else {}
    step = next_step(screen.play, PutInPlay(kind=kind, facts={"text": text, **bonus}))
    start = base(PutInPlay, kind=kind, facts=bonus)
    if not step:
        return DescribePanel(start, fields, "", (Button(_("Play a card"), completes(), css="main"),))
    targets = (
        target_button(screen, step, card, completes(**{step.target: getattr(card, step.target)}))
        for card in step.answers
        if not query.has("player") or card.player in (None, query.text("player"))
    )
    return DescribePanel(start, fields, asking(step), tuple(targets))


def _numbers(screen: Screen, kind: CardKind, text: Text, *, has_bonus: bool) -> Iterator[Part]:
    words = screen.words
    if has_bonus:
        yield forms.numbers("facts.bonus", words.fact("bonus"), (-5, *range(1, 6), 10), 5, signed)
    if kind == "enhancer":
        yield forms.numbers("facts.treasures", words.fact("treasures"), range(-1, 3), 0, signed)
    elif any(clause.when != ("play",) for clause in text):
        lasts = tuple(forms.chip("facts.lasts", each, words.term("lasts", each)) for each in LASTS.options)
        yield forms.Chips(words.fact("lasts"), lasts, "three")
