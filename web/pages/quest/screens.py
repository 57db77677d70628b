"""How Munchkin Quest's screens differ from the card game's."""

from contextlib import suppress

from markupsafe import Markup

from companion.rules.model import commands as c
from companion.rules.model import prompts
from companion.rules.model.facts import Unknown
from companion.rules.model.pieces import Stat
from companion.rules.model.sources import Citation
from companion.rules.model.state import Fight, Monster, Munchkin, Options, Pile
from companion.rules.quest.deals import deals
from companion.rules.quest.movement import ROOMS, rooms_in_box
from companion.rules.quest.searching import search_bans
from companion.rules.shared.odds import Odds
from companion.words.clauses import plain
from web.pages.forms import Switch, numbers
from web.pages.game_parts import Doorway, GameParts
from web.pages.markup import icon
from web.pages.part import Part, Parts
from web.pages.parts.chapters import Chapter
from web.pages.parts.deeds import deed
from web.pages.parts.fight import card_button, scoreboard
from web.pages.parts.odds import percent, search_odds, to_win
from web.pages.parts.stats import figure
from web.pages.quest import reference
from web.pages.quest.dungeon import DungeonMap, dungeon
from web.pages.quest.floor import floor
from web.pages.quest.moves import checklist
from web.pages.screen import Screen
from web.pages.taps import opens, unfinished
from web.pages.texts import _
from web.pages.widgets import Button, Group

OWN_STATS: tuple[Stat, ...] = ("health", "moves", "gold")


class QuestParts(GameParts):
    panels = ("map", "room", "drop")
    seat_stats = ("health", "gold")
    main_answers = (c.Announce, c.Resolve)

    def table_stage(self, screen: Screen) -> Parts:
        due = screen.once(checklist)
        if not _is_fighting(screen):
            return dungeon(screen, due), *_fight_in_brief(screen)
        first = (dungeon(screen, due), *_fight_in_brief(screen)) if due else ()
        return *first, screen.once(scoreboard)

    def phone_stage(self, screen: Screen) -> Parts:
        return (screen.once(scoreboard) if _is_fighting(screen) else dungeon(screen),)

    def checklist(self, screen: Screen) -> Part | None:
        return screen.once(checklist)

    def place_of(self, screen: Screen, fight: Fight) -> str:
        return screen.words.subject(screen.play.room(fight.at).face)

    def insets(self, screen: Screen, stage: Parts) -> dict[str, Part]:
        return {"floor": screen.once(floor)} if any(isinstance(part, DungeonMap) for part in stage) else {}

    def remark(self, screen: Screen, choice: c.Command) -> str:
        """What a search may find, and what a Deal does."""
        if isinstance(choice, c.Search):
            return search_odds(screen)
        with suppress(Unknown):
            for deal, ability in deals(screen.play, screen.play.current) if isinstance(choice, c.Deal) else []:
                if deal == choice and ability:
                    return "; ".join(plain(screen.words.grammar.terms(clause)) for clause in ability.clauses)
        return ""

    def bans(self, screen: Screen) -> list[Citation]:
        play = screen.play
        could_search = isinstance(screen.view.prompt.topic, prompts.Move) and not play.game.monsters_at(play.current.at)
        return search_bans(play, play.current) if could_search else []

    def doorways(self) -> tuple[Doorway, ...]:
        return (Doorway("map", "map", _("Map"), _("Rooms and monsters")),)

    def own_row(self, screen: Screen, player: Munchkin) -> Part:
        def button(stat: Stat) -> Button:
            return Button(figure(screen, player, stat), opens("stat", player=player.colour, stat=stat), css="small")

        return Group("grid three", tuple(map(button, OWN_STATS)))

    def helper_odds(self, odds: Odds) -> str:
        return f"{percent(odds)}%"

    def two_levels(self) -> str:
        return _("Treasures, with 2 levels (Scary)")

    def player_buttons(self, screen: Screen, player: Munchkin) -> tuple[Parts, Parts]:
        usual = (
            *([] if player.dead else [Button(_("Drop things"), opens("drop", player=player.colour), icon("sack"))]),
            *deed(screen, player, c.SacrificeLevel, "plus", _("Give up a level to heal")),
            *deed(screen, player, c.UsePower, "spark", _("d10 Power")),
        )
        move = Button(
            _("Move to any room"), opens("map", then=unfinished(c.MoveMunchkin, player=player.colour)), icon("map")
        )
        return usual, (move, *deed(screen, player, c.StartFight, "sword", _("Draw a monster")))

    def take_from(self, pile: Pile) -> str:
        return _("Take from pile %(letter)s", letter=pile.letter)

    def monster_buttons(self, monster: Monster) -> Parts:
        def swap(*, mistaken: bool) -> Markup:
            then = unfinished(c.EditMonster, monster=monster.id, name="", mistaken=mistaken)
            return opens("pick", kind="monster", then=then)

        return (
            Button(
                _("Move to any room"), opens("map", then=unfinished(c.EditMonster, monster=monster.id)), icon("map")
            ),
            Button(_("Swap for another"), swap(mistaken=True), icon("deal")),
            Button(_("A card replaces it"), swap(mistaken=False), icon("card")),
        )

    def house_rules(self, options: Options) -> Parts:
        return (
            numbers("options.moves", _("Moves per turn"), range(1, 7), options.moves),
            numbers("options.bases", _("Monster bases of each colour"), range(1, 7), options.bases),
            Switch("options.one_new_room", _("Only one new room per turn"), options.one_new_room),
            Switch("options.fewer_dxm", _("No DxM when the Monster Die shows your colour"), options.fewer_dxm),
            Switch("options.expansion", _("The expansion's rooms (33 instead of 24)"), options.expansion),
            Switch("options.forecast", _("Show where the monsters may go next"), options.forecast),
        )

    def chapters(self, screen: Screen) -> tuple[Chapter, ...]:
        if not screen.view.game:
            return reference.chapters(screen.words, Options(), ROOMS)
        return reference.chapters(screen.words, screen.game.options, rooms_in_box(screen.game))


def _is_fighting(screen: Screen) -> bool:
    """While Running Away, the map matters more."""
    return screen.game.stage == "combat"


def _fight_in_brief(screen: Screen) -> Parts:
    if not (board := screen.view.scoreboard):
        return ()
    totals = f"{board.tally.munchkins.total} : {board.tally.monsters.total} · {to_win(board.odds)}"
    middle = Button(totals, opens("fight"), icon("sword"))
    return (Group("brief", (card_button(screen.words, "munchkins"), middle, card_button(screen.words, "monsters"))),)
