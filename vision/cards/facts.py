"""A card's kind, name and numbers, by the kinds of phrase that state them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from vision.cards.layout import Layout, Passage
from vision.cards.terms import NUMBER, RACES_AND_CLASSES, WHO, WHOEVER

Value = bool | int | str

AGAINST = rf"({NUMBER}) (?:bonus )?(?:against ({WHOEVER})|({WHOEVER}) against)"
RUN_AWAY = rf"({NUMBER}) (?:bonus |roll )?run_away(?: roll)?|run_away(?: roll)? ({NUMBER})"
SPARES = r"not pursue (?:anyone |not |_ )*(?:level (\d+)|(\d+) level) below"
EITHER_SIDE = rf"({NUMBER}) (?:bonus )?either_side|either_side ({NUMBER})"
MORE_TREASURE = r"(?:(\d+) )?(?:(extra|fewer) treasure|treasure (extra|fewer))"
PASSES = r"(?:can )?(?:move )?(?:pass )+((?:(?:locked|hidden|wall|door|and|or) ?)+)"
_TO_MONSTER = rf"({NUMBER}) (?:\S+ )?monster"
_ONCE = (
    r"usable (?:only )?once(?! (?:_ |each )?(?:turn|combat))|usable (?:1|_) only"
    r"|once (?:only|usable)|only once$|^once$|either_side"
)
_CONDITIONAL = re.compile(r"\b(?:if|unless|may|lose)\b")


@dataclass
class Facts:
    """What was read, and the names of the facts that were hard to read or that such a card should have and has not."""

    values: dict[str, Value] = field(default_factory=dict)
    doubtful: set[str] = field(default_factory=set)

    def note(self, name: str, value: Value, source: Passage, *, is_doubtful: bool = False) -> None:
        """The first value stands. A second one that differs makes it doubtful."""
        if self.values.setdefault(name, value) != value or source.doubtful or is_doubtful:
            self.doubtful.add(name)

    def number(self, name: str, passages: Iterable[Passage], pattern: str, usual: range) -> None:
        """Note the number that `pattern` captures."""
        for passage, match in _found(passages, pattern):
            self.note_number(name, next(filter(None, match.groups())), passage, usual)

    def note_number(self, name: str, digits: str, source: Passage, usual: range) -> None:
        """Where the value may be negative its sign is always printed, so one without has been misread."""
        value, is_unsigned = int(digits[:6]), usual.start < 0 and digits[0] not in "+-"
        if is_unsigned and value not in usual and len(digits) > 1:
            value = int(digits[1:6])  # The plus was taken for a digit.
        elif is_unsigned and name == "run_away" and self.values["kind"] == "monster":
            value = -value  # A dash is lost more easily than a plus.
        self.note(name, value, source, is_doubtful=(is_unsigned and name != "bonus") or value not in usual)

    def doubt(self, *names: str) -> None:
        self.doubtful.update(names)

    def expect(self, *names: str) -> None:
        self.doubtful.update(name for name in names if name not in self.values)


def facts_of(card: Layout, *, is_tile: bool) -> Facts:
    """The facts that docs/card-reader.md lists for the card's kind."""
    kind = "room" if is_tile else _kind(card)
    facts = Facts({"kind": kind})
    if card.title:
        facts.note("name", card.title.text, card.title)
    facts.expect("name")
    if kind == "other" or (kind in ("item", "one_shot") and not _is_gear(card) and not _says(card.sentences, _ONCE)):
        facts.doubt("kind")
    if read := {"monster": _monster, "item": _item, "one_shot": _one_shot, "enhancer": _enhancer, "room": _room}.get(
        kind
    ):
        read(card, facts)
    return facts


def _guessed(passage: Passage) -> Passage:
    return replace(passage, terms=passage.guess, doubtful=True)


def _found(passages: Iterable[Passage], pattern: str) -> Iterator[tuple[Passage, re.Match[str]]]:
    """Where a passage says so only if it is read loosely, it is given as that guess, which is doubtful."""
    whole = re.compile(rf"(?<!\S)(?:{pattern})(?!\S)")
    for each in passages:
        read = each if whole.search(each.terms) else _guessed(each)
        yield from ((read, match) for match in whole.finditer(read.terms))


def _says(passages: Iterable[Passage], pattern: str) -> bool:
    """Plainly, with no guessing."""
    return any(_found((replace(each, guess="") for each in passages), pattern))


def _plain(card: Layout) -> list[Passage]:
    """The sentences that hold without a condition."""
    return [each for each in card.sentences if not _CONDITIONAL.search(each.terms)]


def _is_gear(card: Layout) -> bool:
    return _says(card.labels, "hand|headgear|armor|footgear|big|bonus|usable|only|run_away")


def _kind(card: Layout) -> str:
    labels, title = card.labels, [card.title] if card.title else []
    is_worn = _says(labels, r"hand|headgear|armor|footgear|big")
    is_priced = _says(labels, "gold|worthless")
    may_be_used_up = any(_found(card.sentences, f"{_ONCE}|^play during|usable(?: _)?(?: only)?$"))
    signs = {
        "curse": _says(labels, "curse") and not is_priced,
        "go_up_a_level": _says(labels, "go_up"),
        "monster": _says(labels, r"^level|\d+ treasure") or bool(card.bad_stuff),
        "enhancer": _says(labels, _TO_MONSTER),
        "race": not is_priced and (_says(labels, "race") or _says(title, "^(?:elf|dwarf|halfling)$")),
        "class": not is_priced and (_says(labels, "class") or _says(title, "^(?:warrior|wizard|thief|cleric)$")),
        "one_shot": (not is_worn and _says(card.sentences, _ONCE))
        or (is_priced and not _is_gear(card) and may_be_used_up),
        "item": is_priced or _is_gear(card),
    }
    otherwise = "curse" if _says(title, "^curse|curse$") else "other"
    return next((kind for kind, is_seen in signs.items() if is_seen), otherwise)


def _monster(card: Layout, facts: Facts) -> None:
    head, foot = [each for each in card.labels if each.top < 0.5], [each for each in card.labels if each.top >= 0.5]
    facts.number("level", head, r"level (\d+)|^(\d+) level", range(1, 21))
    facts.number("levels", foot, r"(\d+) levels?", range(1, 4))
    facts.number("treasures", card.labels, r"(\d+) treasure", range(7))
    for label, _ in _found(foot, "^(?:_ )?treasure"):
        facts.note("treasures", 1, label, is_doubtful=True)
    facts.expect(*(["levels", "dice"] if "foot" in card.unread else []), *(["undead"] if "head" in card.unread else []))
    facts.number("dice", card.labels, r"(\d+) dice", range(7))
    facts.number("dice", card.sentences, r"^(?:roll )?(\d+) dice(?: combat)?$", range(7))
    _run_away(card, facts)
    facts.number("spares_level", card.sentences, SPARES, range(1, 10))
    if "spares_level" not in facts.values:
        for sentence, match in _found(card.sentences, r"pursue (?:\S+ ){0,3}level (\d{1,2})"):
            facts.note("spares_level", int(match[1]), sentence, is_doubtful=True)
    facts.expect("level", "treasures")
    _bonuses_against(card, facts)
    keywords = [*card.labels, *(each for each in card.sentences if " " not in each.terms)]
    for passage, match in _found(keywords, "undead|scary|contrary"):
        facts.note(match[0], True, passage)
    for passage, match in _found(keywords, "fast|slow|lurking"):
        facts.note("speed", match[0], passage)
    for passage, match in _found(keywords, "tiny|small|huge"):
        facts.note("size", match[0], passage)
    _movement([each for each in _plain(card) if not _says([each], "not")], facts)


def _bonuses_against(card: Layout, facts: Facts) -> None:
    """A condition in the same sentence may be another's, whose full stop was missed."""
    passages = [*card.labels, *card.sentences]
    if _says(passages, rf"{NUMBER} against(?: _| {WHOEVER} (?:and|or)(?: _)?)?$"):  # Against whom was not read.
        facts.doubt("text")
    for sentence, match in _found([*passages, *map(_guessed, passages)], AGAINST):
        for who in re.findall(WHO, match[2] or match[3]):
            if who not in RACES_AND_CLASSES or (sentence.doubtful and f"bonus_{who}" in facts.values):
                continue
            if not _CONDITIONAL.search(sentence.terms[: match.start()]):
                facts.note_number(f"bonus_{who}", match[1], sentence, range(-10, 11))
            if _CONDITIONAL.search(sentence.terms):
                facts.doubt(f"bonus_{who}")


def _run_away(card: Layout, facts: Facts) -> None:
    for sentence, match in _found([*card.labels, *card.sentences], RUN_AWAY):
        before = re.sub(AGAINST, "", sentence.terms[: match.start()])
        if not _CONDITIONAL.search(before) and not re.search(WHO, before):
            facts.note_number("run_away", match[1] or match[2], sentence, range(-6, 7))
            if _CONDITIONAL.search(sentence.terms):
                facts.doubt("run_away")


def _movement(sentences: list[Passage], facts: Facts) -> None:
    for sentence, match in _found(sentences, PASSES):
        links = re.findall("locked|hidden|wall", match[1])
        for link in links or ["locked", "hidden"]:
            facts.note(f"passes_{link}", True, sentence, is_doubtful=not links)
    for sentence, _ in _found(sentences, "smash (?:pass |_ )*door"):
        facts.note("smashes_doors", True, sentence)


def _item(card: Layout, facts: Facts) -> None:
    facts.number(
        "bonus", card.labels, rf"({NUMBER}) bonus(?! {WHO}| against| run_away)|^bonus ({NUMBER})", range(-10, 11)
    )
    if int(facts.values.get("bonus", 0)) < 0:  # Hardly any Item has one, and a faint plus looks like a dash.
        facts.doubt("bonus")
    _run_away(card, facts)
    _value(card, facts)
    for label, match in _found(card.labels, r"headgear|armor|footgear|(?:(\d+) )?hand"):
        is_two = match[1] == "2" if match[1] in ("1", "2") else label.text.endswith("s")
        slot = match[0] if "hand" not in match[0] else "two_hands" if is_two else "one_hand"
        facts.note("slot", slot, label, is_doubtful="hand" in slot and match[1] not in ("1", "2"))
    for label, _ in _found(card.labels, "big"):
        facts.note("big", True, label)
    limits = [each for each in card.labels if _says([each], "only|usable") and not _says([each], "not")]
    for label, match in _found(limits, WHO):
        says_only = _says([label], f"only|{WHO} _$")
        if says_only or label.terms.startswith("usable"):  # Or else the first word may have been "not".
            facts.note("only", match[0], label, is_doubtful=not says_only)
    facts.expect(
        *(["only"] if limits or "head" in card.unread else []), *(["slot", "big"] if "foot" in card.unread else [])
    )
    facts.expect(*(["bonus"] if _says(card.labels, "bonus") or "head" in card.unread else []))


def _value(card: Layout, facts: Facts) -> None:
    facts.number("value", card.labels, r"(\d+) gold", range(50, 3001, 50))
    for label, _ in _found(card.labels, "worthless"):
        facts.note("value", 0, label)
    facts.expect("value")


def _one_shot(card: Layout, facts: Facts) -> None:
    facts.number("bonus", card.sentences, EITHER_SIDE, range(-10, 11))
    facts.number("bonus", card.labels, f"({NUMBER}) bonus", range(-10, 11))
    for sentence, match in _found(card.sentences, r"([+-]\d{1,2}) either"):
        facts.note("bonus", int(match[1]), sentence, is_doubtful=True)
    facts.expect(*(["bonus"] if any(_found(card.sentences, r"either_side|[+-]\d+")) else []))
    _value(card, facts)


def _enhancer(card: Layout, facts: Facts) -> None:
    facts.number("bonus", card.labels, _TO_MONSTER, range(-10, 21))
    facts.number("treasures", [*card.labels, *card.sentences], r"([+-]\d+) treasure", range(-3, 4))
    for sentence, match in _found(card.sentences, f"(?<!_ ){MORE_TREASURE}"):  # An unknown word may be the number.
        sign = -1 if "fewer" in match[0] else 1
        facts.note("treasures", sign * int((match[1] or "1")[:6]), sentence)
    for sentence, match in _found(card.sentences if "treasures" not in facts.values else [], MORE_TREASURE):
        facts.note("treasures", -1 if "fewer" in match[0] else 1, sentence, is_doubtful=True)
    bonus, treasures = int(facts.values.get("bonus", 0)), int(facts.values.get("treasures", 0))
    if bonus * treasures < 0:  # A weaker monster gives less, so the dash was lost.
        facts.values["bonus"] = -bonus
        facts.doubt("bonus")
    facts.expect("treasures")


def _room(card: Layout, facts: Facts) -> None:
    texts = [*card.labels, *card.sentences]
    facts.number("search", texts, rf"^({NUMBER}) search(?: roll)?$|^search ({NUMBER})$", range(-2, 3))
    for passage, _ in _found(texts, "^not search$"):
        facts.note("search", "none", passage)
