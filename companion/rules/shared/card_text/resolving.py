"""Carrying out the clauses that are due: the price, the die, what they take, and last what they add up to.

Nothing here sets off a clause of the same moment, so clauses cannot loop.
"""

from collections.abc import Sequence

from companion.rules.model import commands, events, prompts
from companion.rules.model.clauses import Payment
from companion.rules.model.sources import Citation
from companion.rules.model.state import Munchkin
from companion.rules.model.tasks import Due, Losing, Resolving
from companion.rules.shared.card_text.leftovers import leave_effects
from companion.rules.shared.card_text.losses import lose
from companion.rules.shared.card_text.moments import cite, use_key, uses_of
from companion.rules.shared.death import die, hit
from companion.rules.shared.play import Play
from companion.rules.shared.rewards import declare_winners, gain_levels
from companion.rules.shared.stats import change

GOLD_PER_PIP = 100


def can_pay(player: Munchkin, prices: Sequence[Payment]) -> bool:
    """Cards in hand are not known, and nor are unlisted Items, so the table is trusted with those."""
    count, worth = sum(price.items for price in prices if not price.worth), sum(price.worth for price in prices)
    has_items = count <= len(player.items) and worth <= sum(item.value for item in player.items)
    return sum(price.gold for price in prices) <= player.gold and (has_items or player.gear > 0)


def resolve(task: Resolving, play: Play) -> None:
    """One step further."""
    player = play.game.find(task.player)
    target = play.game.find(task.on or task.player)
    if not player or not target:
        play.finish(task)
    elif task.losses:
        loss = task.losses[0]
        had = lose(play, player if loss.is_price or loss.what.startswith("steal") else target, loss)
        task.has_applied |= had and not loss.is_price
        if not loss.worth:
            task.losses.pop(0)
    elif task.stage == "pay":
        task.due = [due for due in task.due if _pay(play, task, player, target, due.citation)]
        task.stage = "power" if task.is_power else "announce"
    elif task.stage == "power":
        [(_, face)] = play.roll(prompts.RollPower(player.level), "d10", [player.colour])
        play.emit((events.PowerWorked if int(face) <= player.level else events.PowerFailed)(player.colour))
        task.stage, task.due = "announce", task.due if int(face) <= player.level else []
    elif task.stage == "announce":
        _announce(play, task, target)
        task.stage = "add_up"
        shared = [due for due in task.due if due.citation.clause.whom == "everyone"]
        place = next(place for place, other in enumerate(play.game.agenda) if other is task) + 1
        play.game.agenda[place:place] = [Resolving(other, shared, stage="announce") for other in task.also]
    else:
        play.finish(task)
        _add_up(play, task, target)


def _pay(play: Play, task: Resolving, player: Munchkin, target: Munchkin, citation: Citation) -> bool:
    source = citation.source
    if price := citation.clause.pay:
        if not can_pay(player, [price]):
            return False
        change(play, player, "gold", -price.gold)
        if price.cards:
            play.emit(events.MustDiscard(player.colour, price.cards))
        if price.itself and any(card.id == source.card for card in play.game.cards):
            play.handle(commands.Discard(card=source.card or 0))
        count = 1 if price.worth else price.items
        task.losses += [Losing("item", source, worth=price.worth, is_price=True) for _ in range(count)]
    if citation.clause.times:
        uses, key = uses_of(play, citation), use_key(citation, player, target)
        uses[key] = uses.get(key, 0) + 1
    return True


def _announce(play: Play, task: Resolving, target: Munchkin) -> None:
    """One die serves all the clauses that are due together."""
    if first := next((due.citation for due in task.due if due.citation.clause.needs_die), None):
        [(_, face)] = play.roll(prompts.RollForText(first.source), "d6", [task.player])
        task.face = int(face)
    task.due = [due for due in task.due if task.face in (due.citation.clause.rolled or [task.face])]
    for due in task.due:
        source, then = due.citation.source, due.citation.then
        if not due.is_told:
            cite(play, target, due.citation)
        task.losses += [Losing(what, source) for what in then.lose]
        task.losses += [Losing("keyword", source, word) for word in then.lose_all]
        task.losses += [Losing("steal" if then.steals == "item" else "steal_small", source)] if then.steals else []
        task.losses += [Losing("curse", source)] if then.lifts else []


def _add_up(play: Play, task: Resolving, player: Munchkin) -> None:
    results = [due.citation.then for due in task.due]
    lowest = min(other.level for other in play.game.players)

    def total(key: str, per_pip: int = 1) -> int:
        named = {"die": task.face * per_pip, "-die": -task.face * per_pip, "lowest": lowest - player.level}
        amounts = ((getattr(then, key), then.per_kill and key in ("levels", "treasures")) for then in results)
        return sum(named.get(amount, amount) * (task.kills if per_kill else 1) for amount, per_kill in amounts)

    levels, gold, health = total("levels"), max(total("gold", GOLD_PER_PIP), -player.gold), total("health")
    has_applied = task.has_applied or any(_is_felt(due, player, levels) for due in task.due)
    for due in task.due:
        leave_effects(play, player, due)
        _remove_monsters(play, due)
    _draw(play, player, play.rules.dxm_deck, total("dxm"))
    _draw(play, player, "treasure", total("treasures"))
    if not player.dead or play.rules.dead_take_part:
        may_win = play.rules.top_level_wins and any(then.may_win for then in results)
        gain_levels(play, player, levels, may_reach_top=task.kills > 0 or may_win)
    if _declare_any_win(play):
        return
    if not has_applied and task.if_nothing == "hit" and "health" in play.rules.stats:
        play.emit(events.Suffered(player.colour, "cannot_apply"))
        health -= 1
    elif not task.due and task.if_nothing == "dxm":
        play.draw(player, play.rules.dxm_deck, "trap")
    if not player.dead and "health" in play.rules.stats:
        change(play, player, "gold", gold)
        if health < 0:
            hit(play, player, -health)
        else:
            change(play, player, "health", max(0, min(health, player.max_health - player.health)))
    if any(then.die for then in results):
        die(play, player)


def _draw(play: Play, player: Munchkin, deck: events.Deck, count: int) -> None:
    play.draw(player, deck, "text", count)
    if count < 0:
        play.emit(events.MustDiscard(player.colour, -count, deck))


def _is_felt(due: Due, player: Munchkin, levels: int) -> bool:
    """Whether, as Bad Stuff, it does anything besides taking cards. Another source's kindness does not count."""
    source, then = due.citation.source, due.citation.then
    if source.kind != "monster" and not then.only_harms:
        return False
    idle = {"lose", "lose_all", "steals", "lifts", "per_kill", "may_win"}
    if not (levels > 0 or (levels < 0 and player.level > 1)):
        idle.add("levels")
    if not player.gold and (then.gold == "-die" or (isinstance(then.gold, int) and then.gold < 0)):
        idle.add("gold")
    return not idle.issuperset(then.given)


def _remove_monsters(play: Play, due: Due) -> None:
    if fate := due.citation.then.removes:
        for monster in [monster for monster in play.game.monsters if monster.id in due.monsters]:
            if fate == "killed" or not monster.boss:
                play.handle(commands.RemoveMonster(monster=monster.id, fate=fate))


def _declare_any_win(play: Play) -> bool:
    """Those whom one card takes to the top win together, so it waits for the last whom that card concerns."""
    winners = [player.colour for player in play.game.players if player.level == play.top_level]
    waiting = (due for task in play.game.agenda if isinstance(task, Resolving) for due in task.due)
    if not (play.rules.top_level_wins and winners) or any(due.citation.then.may_win for due in waiting):
        return False
    declare_winners(play, winners)
    return True
