"""The clauses that a card's sentences plainly state. A sentence is understood whole or not at all."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from vision.cards.facts import AGAINST, EITHER_SIDE, MORE_TREASURE, PASSES, RUN_AWAY, SPARES, Facts
from vision.cards.layout import FOR_SOME, KEYWORDS, Layout, Passage
from vision.cards.terms import NUMBER, RACES_AND_CLASSES, WHO, WHOEVER

Clause = dict[str, Any]
"""`when`, `if`, `unless`, `pay` and `then`, as the box file has them."""

_SLOT = "(?:headgear|armor|footgear|race|class)"
_FOE = "(?:undead|scary|tiny|small|huge)"
_SUBJECT = rf"(?:(?:if )?(?P<who>{WHOEVER}) |(?:if )?(?:(?P<parity>odd|even) levels? (?:anyone )?)|anyone )?"
_RULE_WORDS = re.compile(
    r"\d|\b(?:levels?|treasure|gold|bonus|item|dice|health|hand|headgear|armor|footgear|race|class|curse|go_up|usable"
    r"|run_away|escape|pursue|ignore|combat|lose|gain|dead|roll|search|deal|pay|turn|move|may|other|wall|door|monster"
    rf"|not (?:can )?(?:help|attack|enter)|{WHO})\b"
)
_SAID_BY_FACTS = {
    "monster": rf"{PASSES}|smash (?:pass |_ )*door|{KEYWORDS}|(?:roll )?\d+ dice(?: combat)?",
    "one_shot": rf"(?:play (?:during )?combat ?(?:_ ?)?)?(?:{EITHER_SIDE})?|(?:usable |only )*once(?: only| usable)*",
    "enhancer": rf"play (?:during )?combat|(?:if (?:monster |defeat )+)?gain {MORE_TREASURE}(?: minimum 1)?"
    r"|[+-]\d+ treasure",
    "room": rf"{NUMBER} search(?: roll)?|search {NUMBER}|not search",
}


@dataclass(frozen=True)
class Meaning:
    """`note` is the text that was not understood, and `is_rule` whether any of that reads like a rule."""

    clauses: tuple[Clause, ...]
    note: str
    is_rule: bool
    is_doubtful: bool


def meaning_of(card: Layout, facts: Facts) -> Meaning:
    """What the card's text says beyond its facts. `run_away` and `spares_level` are given as clauses too."""
    kind = str(facts.values["kind"])
    clauses: list[Clause] = []
    left: list[Passage] = []
    if kind == "curse":
        clauses, left = _harm("play", card.sentences or ([card.title] if card.title else []))
    else:
        for sentence in card.sentences:
            if re.fullmatch(_SAID_BY_FACTS.get(kind, "$^"), sentence.terms):
                continue
            if (stated := next(_stated(sentence.terms, kind), None)) is None:
                left.append(sentence)
            clauses += [clause for clause in stated or [] if clause not in clauses]
    for label in card.labels:
        if match := re.search(f"{FOR_SOME}$", label.terms):
            more = int(match[1][:6]) - int(facts.values.get("bonus", 0))
            clauses.append(_clause("fight", {"bonus": more}, _is(match[2])))
        elif re.search("run_away|against", label.terms) and (stated := next(_stated(label.terms, kind), None)):
            clauses += stated
        elif re.match(rf"not |_ usable|{WHOEVER} not", label.terms) or (kind != "monster" and "against" in label.terms):
            left.append(label)
    caught, unclear = _harm("caught", card.bad_stuff)
    left += unclear
    sentences = (*card.sentences, *card.bad_stuff)
    is_doubtful = any(not each.is_legible or (each.doubtful and each not in left) for each in sentences)
    note = " ".join(each.text for each in left)
    hides_harm = (bool(card.bad_stuff) and not caught) or (kind == "curse" and bool(left) and not clauses)
    return Meaning((*clauses, *caught), note, hides_harm or any(map(_is_rule, left)), is_doubtful)


def _is_rule(passage: Passage) -> bool:
    return bool(_RULE_WORDS.search(passage.terms)) or not passage.is_legible


def _clause(when: str | list[str], then: Clause, condition: Clause | None = None) -> Clause:
    return {"when": when, **({"if": condition} if condition else {}), "then": then}


def _is(whoever: str) -> Clause:
    return {"is": re.findall(WHO, whoever)}


def _count(digits: str | None) -> int:
    return int((digits or "1")[:6])


def _harm(when: str, sentences: Sequence[Passage]) -> tuple[list[Clause], list[Passage]]:
    """Bad Stuff or a curse, and what is left over. Half of one would be wrong, so any unknown rule leaves it all."""
    clauses: list[Clause] = []
    left = []
    for sentence in sentences:
        terms = re.sub(r"^(?:.*?bad_stuff|curse) ?", "", sentence.terms)
        if terms == "escape automatic" or terms == "automatic escape":
            clauses.append(_clause("run_away", {"escapes": True}))
        elif match := re.fullmatch(rf"(.*lose (\d+) levels?) (\d+) ({WHOEVER})", terms):
            if not (effects := _effects(match[1])):
                return [], list(sentences)
            clauses += [_clause(when, effect) for effect in effects]
            clauses.append(_clause(when, {"levels": _count(match[2]) - _count(match[3])}, _is(match[4])))
        elif effects := _effects(terms):
            clauses += [_clause(when, effect) for effect in effects]
        elif _is_rule(sentence) or re.search(r"\b(?:if|unless)\b", terms):
            return [], list(sentences)
        else:
            left.append(sentence)
    return clauses, left


def _effects(terms: str) -> list[Clause]:
    """What happens at once, as in "it bites, and you lose 2 levels and your Armor". Empty unless all is understood."""
    terms = re.sub(r"^(?:(?:_|and) )*(?:and |(?=dead))", "", terms)
    effects: list[Clause] = []
    verb = ""
    for part in terms.split(" and "):
        part = re.sub(r"^(.+) (lose|take|gain)$|^(lose) (?=$)", r"\2 \1", part)  # Hungarian puts the verb last.
        if re.fullmatch("dead(?: dead)*", part):
            effects.append({"die": True})
            continue
        match = re.fullmatch(
            rf"(?:(lose|take|gain|go_up) )?(?:(\d+) )?(?:extra )?(levels?|health|gold|treasure|{_SLOT})(?: wearing)?",
            part,
        )
        if not match or not (verb := match[1] or verb):
            return []
        count, what = _count(match[2]), match[3].removesuffix("s") if match[3] == "levels" else match[3]
        is_loss = verb == "lose" or (verb, what) == ("take", "health")
        if re.fullmatch(_SLOT, what) and is_loss:
            effects.append({"lose": what})
        elif what == "treasure" and not is_loss:
            effects.append({"treasures": count})
        elif what in ("level", "health", "gold") and (match[2] or match[3] in ("level", "health")):
            effects.append({"levels" if what == "level" else what: -count if is_loss else count})
        else:
            return []
    return effects


def _stated(terms: str, kind: str) -> Iterator[list[Clause]]:
    """The readings of a sentence outside Bad Stuff."""
    if kind == "monster":
        yield from _of_monster(terms)
    if kind in ("monster", "room", "item", "race", "class"):
        subject = re.match(_SUBJECT, terms)
        assert subject
        condition = _is(subject["who"]) if subject["who"] else {"level": subject["parity"]} if subject["parity"] else {}
        for when, then, further in _lasting(terms[subject.end() :], kind, is_someone=bool(condition)):
            yield [_clause(when, then, {**condition, **further})]
    if kind == "room":
        yield from _of_room(terms)


def _of_monster(terms: str) -> Iterator[list[Clause]]:
    if re.fullmatch(rf"(?:_ )?{AGAINST}(?: (?:and )?{AGAINST})*(?: _)?", terms):
        # Bonuses against a race or class are facts.
        yield [
            _clause("fight", {"monster_bonus": _count(match[1])}, {"is": others})
            for match in re.finditer(AGAINST, terms)
            if (others := [who for who in re.findall(WHO, match[0]) if who not in RACES_AND_CLASSES])
        ]
    if match := re.fullmatch(rf"{SPARES}(?: unless ({WHOEVER}))?", terms):
        clause = _clause("run_away", {"escapes": True}, {"level_at_most": _count(match[1] or match[2])})
        yield [{**clause, "unless": _is(match[3])} if match[3] else clause]
    if match := re.fullmatch(rf"(?:not attack|ignore) ({WHOEVER})(?: _)?", terms):
        yield [_clause("meet", {"ignores": True}, _is(match[1]))]
    if match := re.fullmatch(r"(?:not attack|ignore) (?:anyone )?level (\d+) below", terms):
        yield [_clause("meet", {"ignores": True}, {"level_at_most": _count(match[1])})]
    if re.fullmatch(r"(?:not item or other bonus help )?combat (?:only level|level only)|only level count", terms):
        yield [_clause("fight", {"counts": "level"})]
    if re.fullmatch(r"level not count|combat (?:only bonus|bonus only)", terms):
        yield [_clause("fight", {"counts": "gear"})]


def _lasting(terms: str, kind: str, *, is_someone: bool) -> Iterator[tuple[str, Clause, Clause]]:
    """When, what, and on what further condition."""
    if (match := re.fullmatch(rf"(?:_ )?(?:{RUN_AWAY})", terms)) and (roll := match[1] or match[2])[0] in "+-":
        yield "run_away", {"roll": _count(roll)}, {}
    if match := re.fullmatch(r"([+-]\d+) (?:bonus )?search(?: roll)?", terms):
        yield "search", {"roll": _count(match[1])}, {}
    foe = rf"(?: against (?P<foe>{_FOE})(?: monster)?)?"
    match = re.fullmatch(rf"([+-]\d+)( bonus| combat| bonus combat)?{foe}", terms)
    if match and (is_someone or match[2] or match["foe"]):
        yield "fight", {"bonus": _count(match[1])}, {"monster": [match["foe"]]} if match["foe"] else {}
    match = re.fullmatch(
        rf"(?:roll )?(?:(\d+) )?(?:(extra|fewer) dice|dice (extra|fewer))( combat| search)?{foe}", terms
    )
    if match and (match[4] or match["foe"] or kind == "monster"):
        dice = _count(match[1]) * (-1 if "fewer" in terms else 1)
        when = "search" if match[4] == " search" else "fight"
        yield when, {"dice": dice}, {"monster": [match["foe"]]} if match["foe"] else {}
    if re.fullmatch("win tie(?: combat)?", terms):
        yield "fight", {"wins_ties": True}, {}
    if re.fullmatch("not (?:can )?help(?: combat)?|combat alone", terms) and kind in ("monster", "room"):
        yield "fight", {"forbid": "help"}, {}
    if re.fullmatch("not (?:can )?(?:escape|run_away)", terms):
        yield "run_away", {"forbid": "escape"}, {}
    if re.fullmatch("escape automatic|automatic escape", terms):
        yield "run_away", {"escapes": True}, {}
    if match := re.fullmatch(r"(?:gain )?(?:(\d+) )?extra move(?: each turn)?|\+(\d+) move(?: each turn)?", terms):
        yield "always", {"moves": _count(match[1] or match[2])}, {}
    match = re.fullmatch(r"(gain .*) if defeat|if defeat (gain .*)", terms)
    if match and kind == "monster" and len(effects := _effects(match[1] or match[2])) == 1:
        yield "win", effects[0], {}
    match = re.fullmatch(r"(?:if )?enter (.*)|(.*) if enter", terms)
    if match and kind == "room" and len(effects := _effects(match[1] or match[2])) == 1:
        yield "enter", effects[0], {}


def _of_room(terms: str) -> Iterator[list[Clause]]:
    if match := re.fullmatch(rf"(?:({_FOE}) monster|({_FOE})|monster) (?:([+-]\d+)(?: combat)?|not enter)", terms):
        condition = {"monster": [match[1] or match[2]]} if match[1] or match[2] else {}
        if match[3]:
            yield [_clause("fight", {"monster_bonus": _count(match[3])}, condition)]
        else:
            yield [_clause("monster_enters", {"forbid": "entry"}, condition)]
    match = re.fullmatch(r"deal pay (\d+) gold (?:and )?(.*)", terms)
    if match and len(effects := _effects(match[2])) == 1:
        yield [{"when": "deal", "pay": {"gold": _count(match[1])}, "then": effects[0]}]
