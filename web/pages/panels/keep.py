"""Every place where what the table has just ruled can be kept, with each condition that holds now."""

from companion.rules.shared.card_text.keeping import keeps
from web.pages import query
from web.pages.part import Part, Parts
from web.pages.screen import Screen
from web.pages.taps import do
from web.pages.teaching.editor import sentence
from web.pages.widgets import Button, Group


class KeepPanel(Part, template="panels/keep.html", keep=4):
    places: Parts


def present(screen: Screen) -> KeepPanel:
    say = screen.words.grammar.sentence
    places = tuple(
        Group(
            "offers",
            tuple(Button(sentence(say(each.clause)), do(each), css="left") for each in keep.choices if each.clause),
            screen.words.source(keep.source),
        )
        for keep in keeps(screen.play)
    )
    return KeepPanel(query.found(places or None))
