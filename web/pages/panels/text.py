"""What one thing says. With `when`, only sentences for that moment are offered."""

from companion.rules.model.facts import CATALOGUE, TEXT, Known, kind_of
from companion.rules.model.text import MOMENTS
from companion.rules.shared.card_text.playing import kind_of_card
from companion.rules.shared.card_text.texts import card_source, card_text
from companion.table.actions.board import place
from web.pages import query
from web.pages.markup import icon
from web.pages.part import Part, Parts
from web.pages.screen import Screen
from web.pages.taps import opens
from web.pages.teaching.said import Said, said
from web.pages.texts import _
from web.pages.widgets import Button


class TextPanel(Part, template="panels/text.html", keep=4):
    title: str
    buttons: Parts
    said: Said


def present(screen: Screen) -> TextPanel:
    title, known, kind = _about(screen, query.text("subject"))
    when = query.one_of("when", *MOMENTS) if query.has("when") else None
    rooms = [room for room in screen.view.game.rooms if room.face == known.subject] if screen.view.game else []
    buttons = (Button(_("This room and its links"), opens("room", room=place(r.at)), icon("map")) for r in rooms[:1])
    return TextPanel(title, () if when else tuple(buttons), said(screen, known, kind, is_in_a_form=False, when=when))


def _about(screen: Screen, subject: str) -> tuple[str, Known, str]:
    """An entry of the box, or something in play that has none."""
    words, box = screen.words, screen.view.box
    if box.has_subject(subject) and TEXT.name in CATALOGUE[kind := kind_of(subject)]:
        return (
            words.subject(subject),
            box[subject],
            kind if kind in ("room", "entrance") else kind_of_card(box[subject]),
        )
    if monster := next((monster for monster in screen.game.all_monsters if monster.subject == subject), None):
        return words.monster(monster), Known(subject, monster.facts), "monster"
    card = query.found(next((card for card in screen.game.cards if card_source(card).key == subject), None))
    source = card_source(card)
    known = Known(subject, {TEXT.name: card_text(screen.play, card)})
    return words.source(source), known, "item" if source.kind == "item" else "curse"
