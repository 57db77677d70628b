"""The table as JSON."""

from collections.abc import Callable

from companion.rules.model.facts import NAME
from companion.rules.model.state import Game
from companion.rules.shared.card_text.standing import granted
from companion.rules.shared.stats import stat_of
from companion.table import View
from companion.words import Words
from web.api import Json
from web.api.card_text import card_text_json, citation_json, score_json, search_json
from web.http.languages import words_for


def state_json(view: View) -> Json:
    words, prompt, likely = words_for(view), view.prompt, view.likely
    choices = [{"label": words.label(c), "command": c.as_json(), "likely": c == likely} for c in view.choices]
    return {
        "revision": view.revision,
        "game": view.game and _game(view, view.game, words),
        "prompt": {"kind": prompt.kind, "player": prompt.player, "text": words.prompt(), "choices": choices},
        "events": [
            {"kind": event.kind, "text": words.event(event), **event.about}
            for step in view.log[:1]
            for event in step.events
        ],
        "undo": view.undo and words.step(view.undo),
        "redo": view.redo and words.step(view.redo),
        "camera": view.devices.camera,
        "buttons": view.devices.buttons,
    }


def _game(view: View, game: Game, words: Words) -> Json:
    play = view.position.read()
    players = [
        {"colour": player.colour, "name": words.player(player.colour)}
        | {stat: stat_of(play, player, stat) for stat in play.rules.stats}
        | {"dead": player.dead, "races": player.races, "classes": player.classes, "sex": player.sex}
        | {"effects": player.effects, "items": player.items, "granted": granted(play, player)}
        for player in game.players
    ]
    monsters = [
        {"id": monster.id, "name": words.subject(monster.subject), "boss": monster.boss, "enhancers": monster.enhancers}
        for monster in game.monsters
    ]
    state: Json = {
        "id": view.game_id,
        "mode": game.mode,
        "phase": game.stage,
        "turn": game.turn.player,
        "turn_number": game.turn.number,
        "result": None if game.winners is None else {"winners": game.winners},
        "players": players,
        "monsters": monsters,
        "fight": _fight(view, game, words),
        "piles": game.piles,
        "options": game.options.model_dump(),
        **card_text_json(view, words),
    }
    return state | OWN_PARTS[game.mode](view, game, state)


def _dungeon(view: View, game: Game, shared: Json) -> Json:
    state: Json = {
        "players": [said | {"at": player.at} for said, player in zip(shared["players"], game.players, strict=True)],
        "monsters": [
            said | {"at": monster.at, "base": monster.base, "subject": monster.card}
            for said, monster in zip(shared["monsters"], game.monsters, strict=True)
        ],
        "rooms": [
            {"at": r.at, "subject": r.face, "name": view.box[r.face].get(NAME), "token": r.token} for r in game.rooms
        ],
        "links": game.links,
        "monster_turn": game.monster_turn,
        "forecast": None,
        "search": search_json(view, words_for(view)),
    }
    if forecast := view.forecast:
        ends = [{"at": at, "colours": colours} for at, colours in forecast.rooms.items()]
        state["forecast"] = {"rooms": ends, "unknown": forecast.unknown}
    return state


OWN_PARTS: dict[str, Callable[[View, Game, Json], Json]] = {"quest": _dungeon, "cards": lambda *_: {}}
"""What each game adds to the state that both have."""


def _fight(view: View, game: Game, words: Words) -> Json | None:
    if not game.fight:
        return None
    fight: Json = {"main": game.fight.main, "helper": game.fight.helper}
    if board := view.scoreboard:
        fight |= {
            "munchkins": score_json(words, board.tally.munchkins),
            "monsters": score_json(words, board.tally.monsters),
        }
        fight["clauses"] = [citation_json(words, citation) for citation in board.tally.citations]
        fight["leaves_out_notes"] = any(note.is_left_out for note in view.notes)
        fight |= {"odds": board.odds._asdict(), "reward": board.reward and board.reward._asdict()}
        fight["with_helper"] = {colour: odds and odds._asdict() for colour, odds in board.with_helper.items()}
    return fight
