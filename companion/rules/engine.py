"""The way in to the rules: a game and a command give a new game, what happened, and the next prompt."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.rules.card_game.ruleset import Cards
from companion.rules.model.box import Box
from companion.rules.model.commands import Answer, Command, Forget, Learn, NewGame, Seat, StartTurn
from companion.rules.model.facts import Unknown
from companion.rules.model.outcomes import Event, Prompt, Refusal
from companion.rules.model.pieces import ENTRANCE, Colour, Mode
from companion.rules.model.state import Game, Room, Turn
from companion.rules.quest import board  # noqa: F401  They register their commands and tasks.
from companion.rules.quest.ruleset import Quest
from companion.rules.shared import run_away  # noqa: F401  They register their commands and tasks.
from companion.rules.shared.fight import advance_fight
from companion.rules.shared.learning import ask_for, teach
from companion.rules.shared.play import Play, Ruleset, Waiting, advance, perform
from companion.rules.shared.turns import seat

RULESETS: dict[Mode, Ruleset] = {"quest": Quest(), "cards": Cards()}


class Position(NamedTuple):
    """A game at rest, waiting for its prompt, and the events that led to it."""

    game: Game | None
    box: Box
    prompt: Prompt
    events: list[Event]

    def read(self) -> Play:
        """The game, for the functions that work things out from it. They must change nothing."""
        if not self.game:
            raise Refusal("no_game")
        return Play(RULESETS[self.game.mode], self.game, self.box)


def apply(game: Game | None, box: Box, commands: Sequence[Command] = ()) -> Position:
    """Carry out the commands in order, leaving the arguments as they were. Raises Refusal."""
    box = box.copy()
    events: list[Event] = []
    play = Play(RULESETS[game.mode], game.copy(), box, events=events) if game else None
    prompt = None
    for command in commands:
        if isinstance(command, NewGame):
            play = _new_game(command, box, events)
        elif isinstance(command, Learn | Forget):
            events.append(teach(command, box))
        elif not play:
            raise Refusal("no_game")
        elif play.game.winners is not None:
            raise Refusal("game_over")
        elif isinstance(command, Answer):
            play.answer = command
        else:
            perform(command, play)
        prompt = _settle(play)
    return Position(play.game if play else None, box, prompt or _settle(play), events)


def _new_game(command: NewGame, box: Box, events: list[Event]) -> Play:
    game = Game(command.mode, command.options, [], Turn(command.players[0].colour))
    play = Play(RULESETS[game.mode], game, box, events=events)
    if play.rules.has_board:
        game.rooms.append(Room(ENTRANCE, "entrance"))
    for player in command.players:
        seat(play, player.colour, player.name)
    if command.in_progress:
        events.clear()  # The hands were dealt long ago.
    events.insert(0, Event("game_started", {"mode": game.mode}))
    if not command.in_progress:
        play.rules.set_up(play)
    return play


def _settle(play: Play | None) -> Prompt:
    """Play on until the table is needed."""
    if not play:
        seats = [Seat(colour=colour) for colour in Colour]
        games = tuple(NewGame(mode=mode, players=tuple(seats[:count])) for mode in RULESETS for count in range(2, 7))
        return Prompt("new_game", None, games)
    game = play.game
    try:
        while game.winners is None:
            try:
                _step(play)
            except Unknown as unknown:
                ask_for(unknown, play)
    except Waiting as waiting:
        return waiting.prompt
    seats = [Seat(colour=player.colour, name=player.name) for player in game.players]
    again = (NewGame(mode=game.mode, players=tuple(seats), options=game.options),) if len(seats) > 1 else ()
    return Prompt("over", None, again, about={"players": game.winners})


def _step(play: Play) -> None:
    game = play.game
    if game.agenda:
        advance(game.agenda[0], play)
    elif game.fight:
        advance_fight(play, game.fight)
    elif game.phase == "setup":
        play.ask(Prompt("lay_out", None, tuple(StartTurn(player=player.colour) for player in game.players)))
    else:
        play.rules.take_turn(play)
