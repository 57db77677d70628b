"""How the card game's screens differ from Munchkin Quest's."""

from companion.rules.model import commands as c
from companion.rules.model.state import Monster, Munchkin, Options, Pile
from companion.rules.shared.odds import Odds
from web.pages.card_game import reference
from web.pages.card_game.scores import counters
from web.pages.forms import Switch
from web.pages.game_parts import GameParts
from web.pages.markup import icon
from web.pages.part import Part, Parts
from web.pages.parts.chapters import Chapter
from web.pages.parts.deeds import deed
from web.pages.parts.fight import scoreboard
from web.pages.screen import Screen
from web.pages.taps import opens, unfinished
from web.pages.texts import _
from web.pages.widgets import Button, Run


class CardGameParts(GameParts):
    main_answers = (c.Resolve, c.KickOpenTheDoor, c.LootTheRoom, c.LookForTrouble)

    def table_stage(self, screen: Screen) -> Parts:
        return self.phone_stage(screen) or (counters(screen),)

    def phone_stage(self, screen: Screen) -> Parts:
        return (screen.once(scoreboard),) if screen.game.fight else ()

    def has_strip(self, screen: Screen) -> bool:
        return bool(screen.game.fight) or screen.game.winners is not None

    def own_row(self, screen: Screen, player: Munchkin) -> Part:
        return Run(deed(screen, player, c.StartFight, "sword", _("Start a fight")))

    def helper_odds(self, odds: Odds) -> str:
        return _("enough") if odds.wins else _("not enough")

    def two_levels(self) -> str:
        return _("Treasures, with 2 levels")

    def player_buttons(self, screen: Screen, player: Munchkin) -> tuple[Parts, Parts]:
        fight = deed(screen, player, c.StartFight, "sword", _("Start a fight"))
        return fight, deed(screen, player, c.WinByCard, "spark", _("Win by a card"))

    def take_from(self, pile: Pile) -> str:
        return _("Loot the body")

    def monster_buttons(self, monster: Monster) -> Parts:
        pick = opens("pick", kind="monster", then=unfinished(c.EditMonster, monster=monster.id, name=""))
        return (Button(_("Swap for another") if monster.card else _("Which monster is it?"), pick, icon("deal")),)

    def house_rules(self, options: Options) -> Parts:
        return (
            Switch("options.epic", _("Epic: Level 20 wins"), options.epic),
            Switch("options.listen_at_the_door", _("Listen at the Door"), options.listen_at_the_door),
            Switch("options.shared_victory", _("The winner's helper wins too"), options.shared_victory),
        )

    def chapters(self, screen: Screen) -> tuple[Chapter, ...]:
        return reference.chapters(screen.words, screen.game.options, screen.play.top_level)
