"""What stays on after a clause has happened, such as the bonus for a `use`, and when it ends."""

from companion.rules.model import events
from companion.rules.model.clauses import Clause, Moment
from companion.rules.model.facts import Subject
from companion.rules.model.state import Effect, Ends, Fight, Munchkin
from companion.rules.model.tasks import Due
from companion.rules.model.text import Text, keys_of, only
from companion.rules.shared.card_text.texts import card_source
from companion.rules.shared.play import MAX_LISTED, Play

FOR_A_FIGHT = {"bonus", "dice", "monster_bonus", "counts", "wins_ties", "escapes", "forbid help", "forbid escape"}


def leave_effects(play: Play, player: Munchkin, due: Due) -> None:
    """For this fight or else the next; for the turn; Moves for their own turn; and maximum Health for good."""
    game, source, then = play.game, due.citation.source, due.citation.then
    fight = game.fight if player in game.fighters else None
    is_searching = game.is_searching and player is play.current
    is_now = fight and (not fight.outcome or keys_of(then) & {"roll", "escapes", "forbid escape"})
    for_a_search = {"forbid search", *(["roll"] if not fight else []), *(["dice"] if is_searching else [])}
    for_a_fight = (FOR_A_FIGHT | {"roll"}) - for_a_search
    spans: list[tuple[set[str], tuple[Moment, ...], Ends | None]] = [
        (for_a_fight, ("fight", "run_away"), "fight" if is_now else "next_fight"),
        (for_a_search, ("search",), "turn"),
        ({"grants"}, ("always",), "turn"),
        ({"moves"}, ("always",), "turn" if player is play.current else "own_turn"),
        ({"max_health"}, ("always",), None),
    ]
    for keys, when, ends in spans:
        if keys & keys_of(then) and len(player.effects) < MAX_LISTED:
            text = Text([Clause(when=when, then=only(then, keys))])
            name = due.citation.clause.name or source.name
            player.effects.append(lasting_card(play, ends, name, source.subject, text))
    if then.ignores and player is play.current:
        spared = [monster.id for monster in game.monsters if monster.id in due.monsters and not monster.boss]
        game.turn.ignoring += [monster for monster in spared if monster not in game.turn.ignoring]


def lasting_card(play: Play, ends: Ends | None, name: str | None, subject: Subject | None, text: Text) -> Effect:
    """A new effect that says what its `text` or `subject` does."""
    is_once = ends == "next_fight"
    return Effect(play.game.next_id(), "card", 0, is_once, name, subject, text, None if is_once else ends)


def end_with_fight(play: Play, fight: Fight, party: list[Munchkin]) -> None:
    """An effect for the next fight is not used up by one without a result."""
    for player in play.game.players:
        spent = [e for e in player.effects if e.once and e.id <= fight.decided_at and player in party]
        for effect in spent:
            ended = events.EffectEnded(player.colour, effect.kind, effect.amount) if effect.kind != "card" else None
            play.emit(ended or events.CardEnded(player.colour, card_source(effect)))
        player.effects = [effect for effect in player.effects if effect not in spent and effect.ends != "fight"]


def end_with_turn(play: Play, next_player: Munchkin) -> None:
    """What was meant for their own turn now has its turn."""
    for player in play.game.players:
        player.effects = [effect for effect in player.effects if effect.ends != "turn"]
    for effect in next_player.effects:
        effect.ends = "turn" if effect.ends == "own_turn" else effect.ends
