"""What the rooms and cards say about the prompt: the ways to change or teach that, and the notes that matter."""

from collections.abc import Iterator
from contextlib import suppress

from companion.rules.model import prompts
from companion.rules.model.commands import Deal, Overrule
from companion.rules.model.facts import DEAL, Unknown, trait_subject
from companion.rules.model.sources import Citation
from companion.rules.model.traits import text_of
from companion.rules.shared.card_text.keeping import keeps
from companion.rules.shared.helpers import help_bans
from companion.table.actions.fights import undecided
from companion.words import signed
from web.pages.markup import icon
from web.pages.part import Part, Parts
from web.pages.parts.lines import die_line, line
from web.pages.parts.odds import search_odds
from web.pages.screen import Screen
from web.pages.taps import do, opens
from web.pages.teaching.cited import Cited, opens_text
from web.pages.teaching.editor import sentence
from web.pages.texts import _
from web.pages.widgets import Button, Group


def aids(screen: Screen) -> Part | None:
    """The buttons under the answers, while a game is being played."""
    game = screen.view.game
    if not game or game.phase == "setup" or game.winners is not None:
        return None
    parts = (*_keep(screen), *_at_the_roll(screen), *_bans(screen), *_lessons(screen))
    return Group("aids", parts) if parts else None


def _keep(screen: Screen) -> Parts:
    """The likeliest way to keep what the table has just ruled."""
    keep = next(iter(keeps(screen.play)), None)
    if not keep or not (likely := keep.choices[0]).clause:
        return ()
    heading = _("Keep it: %(source)s", source=screen.words.source(keep.source))
    said = Cited(heading, sentence(screen.words.grammar.sentence(likely.clause)))
    others = Button("…", opens("keep"), spoken=_("Keep it in another way"))
    return (Group("keep", (Button(said, do(likely), icon("save"), "left"), others)),)


def _at_the_roll(screen: Screen) -> Iterator[Part]:
    """A search's or a Run Away's sources, on the button that changes it."""
    words, view, search = screen.words, screen.view, screen.view.search
    match topic := view.prompt.topic:
        case prompts.RollSearch() if search:
            lines = [search_odds(screen), *(die_line(words, each) for each in search.reasons)]
            lines += [line(words, each) for each in search.lines]
        case prompts.RollRunAway():
            lines = [f"{words.source(each.source)} {signed(each.then.roll)}" for each in topic.reasons]
        case prompts.RunTo():
            lines = []
        case prompts.BadStuff(barred_by=Citation() as ban):
            said = Cited(_("Roll all the same"), _told(screen, ban))
            yield Button(said, do(Overrule(clause=ban.ref)), icon("dice"), "left")
            return
        case _:
            return
    said = Cited(_("Adjust this roll"), " · ".join(lines))
    yield Button(said, opens("roll", player=view.prompt.player), icon("sliders"), "left")


def _told(screen: Screen, citation: Citation) -> str:
    return f"{screen.words.source(citation.source)}: {screen.words.result(citation.then)}"


def _bans(screen: Screen) -> Iterator[Part]:
    """Why something is not on offer."""
    play, bans = screen.play, []
    with suppress(Unknown):
        fight = undecided(play)
        bans = help_bans(play, fight) if fight and not fight.announced else screen.own.bans(screen)
    for ban in bans[:1]:
        said = Cited(screen.words.source(ban.source), screen.words.result(ban.then))
        yield Button(said, opens("roll", player=play.current.colour), icon("warning"), "left aside")


def notes(screen: Screen) -> Iterator[Part]:
    """Those that the odds leave out come first."""
    words = screen.words
    for note in sorted(screen.view.notes, key=lambda note: not note.is_left_out):
        said = Cited(words.source(note.source), " ".join((note.note or "", *map(words.clause, note.idle))).strip())
        picture, css = ("warning", "warn") if note.is_left_out else ("scroll", "")
        yield Button(said, opens_text(note.source), icon(picture), f"left {css}")


def _lessons(screen: Screen) -> Iterator[Part]:
    """The way to teach what the prompt is about."""
    play, prompt = screen.play, screen.view.prompt

    def teaches(label: str, subject: str, **when: str) -> Button:
        return Button(label, opens("text", subject=subject, **when), icon("pencil"), "aside")

    match topic := prompt.topic:
        case prompts.BadStuff() if not text_of(play.card(topic.monster)).has("caught"):
            yield teaches(_("Teach its Bad Stuff"), topic.monster.subject, when="caught")
        case prompts.Move() if any(isinstance(choice, Deal) for choice in prompt.choices):
            room = play.face(play.current.at)
            if room.get(DEAL) is not None and not text_of(room).has("deal"):
                yield teaches(_("Teach the Deal"), room.subject, when="deal")
        case prompts.RollPower() if player := play.game.find(prompt.player):
            for subject in (trait_subject(play.game.mode, trait) for trait in player.classes):
                if not text_of(play.box[subject]).has("power"):
                    label = _("Teach the Power: %(source)s", source=screen.words.subject(subject))
                    yield teaches(label, subject, when="power")
