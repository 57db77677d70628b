"""The way in to the rules: a game and a command give a new game, what happened, and the next prompt."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.rules.card_game.ruleset import Cards
from companion.rules.model import prompts, refusals
from companion.rules.model.box import Box, fold
from companion.rules.model.commands import Answer, Command, NewGame, Seat, StartTurn, Teach
from companion.rules.model.events import Event, GameStarted
from companion.rules.model.facts import Unknown
from companion.rules.model.pieces import Colour, Mode
from companion.rules.model.prompts import Prompt
from companion.rules.model.state import Game, Turn
from companion.rules.quest.ruleset import Quest
from companion.rules.shared.card_text.belated import note_belated
from companion.rules.shared.card_text.teaching import teach
from companion.rules.shared.effects import count_health_tokens
from companion.rules.shared.fight import advance_fight
from companion.rules.shared.gear import link_items
from companion.rules.shared.learning import TEACHERS, Teacher, follow_merges
from companion.rules.shared.play import Play, Waiting
from companion.rules.shared.questions import ask_for
from companion.rules.shared.ruleset import Ruleset
from companion.rules.shared.seats import seat

RULESETS: dict[Mode, Ruleset] = {"quest": Quest(), "cards": Cards()}
BOX_HANDLERS: dict[type[Command], Teacher] = TEACHERS | {Teach: teach}
"""What carries out the commands that need no game."""


class Position(NamedTuple):
    """A game at rest, waiting for its prompt, and the events that led to it."""

    game: Game | None
    box: Box
    prompt: Prompt
    events: list[Event]

    def read(self) -> Play:
        """The game, for the functions that work things out from it. They must change nothing."""
        if not self.game:
            raise refusals.NoGame()
        return Play(RULESETS[self.game.mode], self.game, self.box)


def apply(game: Game | None, box: Box, commands: Sequence[Command] = ()) -> Position:
    """Carry out the commands in order, leaving the arguments as they were. Raises Refusal."""
    before = Play(RULESETS[game.mode], game, box) if game else None
    box = box.copy()
    events: list[Event] = []
    play = Play(RULESETS[game.mode], game.copy(), box, events=events) if game else None
    if play:
        follow_merges(play.game, box)
        link_items(play)
    prompt = None
    for command in commands:
        if isinstance(command, NewGame):
            play = _new_game(command, box, events)
        elif teacher := BOX_HANDLERS.get(type(command)):
            events.append(teacher(command, play.game if play else None, box))
        elif not play:
            raise refusals.NoGame()
        elif play.game.winners is not None:
            raise refusals.GameOver()
        elif isinstance(command, Answer):
            play.answer = command
        else:
            play.handle(command)
        prompt = _settle(play)
    if before and play and any(type(command) in BOX_HANDLERS for command in commands):
        note_belated(before, play)  # Only now, or its question would come before an answer among these commands.
        prompt = None
    return Position(play.game if play else None, box, prompt or _settle(play), events)


def _new_game(command: NewGame, box: Box, events: list[Event]) -> Play:
    game = Game(command.mode, command.options, [], Turn(command.players[0].colour))
    play = Play(RULESETS[game.mode], game, box, events=events)
    for player in command.players:
        seat(play, player.colour, player.name)
    if command.in_progress:
        events.clear()  # The hands were dealt long ago.
    events.insert(0, GameStarted(game.mode))
    play.rules.set_up(play, is_in_progress=command.in_progress)
    return play


def _settle(play: Play | None) -> Prompt:
    """Play on until the table is needed."""
    if not play:
        seats = [Seat(colour=colour) for colour in Colour]
        games = tuple(NewGame(mode=mode, players=tuple(seats[:count])) for mode in RULESETS for count in range(2, 7))
        return Prompt(prompts.NewGame(), None, games)
    game = play.game
    try:
        while game.winners is None:
            try:
                _step(play)
            except Unknown as unknown:
                ask_for(unknown, play)
    except Waiting as waiting:
        return waiting.prompt
    return Prompt(prompts.Over(game.winners), None, _play_again(game))


def _play_again(game: Game) -> tuple[Command, ...]:
    """Of two players who have one name, as a stored game may, the later goes by their colour."""
    names = [fold(player.name or "") for player in game.players]
    seats = tuple(
        Seat(colour=player.colour, name=None if names[place] in names[:place] else player.name)
        for place, player in enumerate(game.players)
    )
    return (NewGame(mode=game.mode, players=seats, options=game.options),) if len(seats) > 1 else ()


def _step(play: Play) -> None:
    game = play.game
    count_health_tokens(play)
    if game.agenda:
        play.handle(game.agenda[0])
    elif game.fight:
        advance_fight(play, game.fight)
    elif game.phase == "setup":
        play.ask(Prompt(prompts.LayOut(), None, tuple(StartTurn(player=player.colour) for player in game.players)))
    else:
        play.rules.take_turn(play)
