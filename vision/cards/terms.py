"""Printed words, with their slips, turned into terms that are the same in every language.

"Lose I Levcl" and "Perdi 1 Livello" both become "lose 1 level". Any run of other words becomes "_".
"""

import difflib
import re
import tomllib
import unicodedata
from collections.abc import Iterable
from functools import cache
from importlib import resources

RACES_AND_CLASSES = ("elf", "dwarf", "halfling", "warrior", "wizard", "thief", "cleric")
WHO = f"(?:{'|'.join(RACES_AND_CLASSES)}|human|male|female)"
WHOEVER = f"{WHO}(?: (?:and |or )?{WHO})*"
NUMBER = r"[+-]?\d+"

_OF_FACTS = (
    "levels?|bonus|monster|treasure|gold|worthless|hand|big|headgear|armor|footgear|undead|usable|only|race|class|curse"
    f"|go_up|against|run_away|either_side|pursue|below|once|extra|fewer|2|{WHO}"
)
_NUMBERED = ("levels", "treasure", "bonus", "gold", "against", "hand", "either_side", "run_away")
_LOOKALIKES = str.maketrans("cij1!o0q5v", "ellllaagsy")
_DIGITS = str.maketrans("il|!osbazg", "1111058426")
_LONGEST_WORDING = 4


class Language:
    """One language's wordings."""

    def __init__(self, wordings: dict[str, str]) -> None:
        self._terms = {
            tuple(_plain(wording).split()): term for term, listed in wordings.items() for wording in listed.split(",")
        }
        words = {word for wording in self._terms for word in wording}
        self._stems = sorted((word for word in words if word.endswith("*")), key=len, reverse=True)
        self._words = words - set(self._stems)
        self._by_shape = {_shape(word.rstrip("*")): word for word in sorted(words) if len(word) > 2}
        self._long = {shape: word for shape, word in self._by_shape.items() if len(shape) > 4}
        of_facts = [wording for wording, term in self._terms.items() if re.fullmatch(_OF_FACTS, term)]
        self._of_facts = {shape: word for shape, word in self._by_shape.items() if any(word in w for w in of_facts)}
        self._of_whom = {s: word for s, word in self._of_facts.items() if re.fullmatch(WHO, self._term(word))}
        self._pairs = {_shape("".join(wording)): " ".join(wording) for wording in of_facts if len(wording) == 2}

    def knows(self, text: str) -> int:
        """How many letters of the text are in words of this language."""
        return sum(len(word) for word in _words(text) if self._exactly(word))

    def terms(self, text: str, *, loosely: bool = False) -> str:
        """The text's terms and numbers, with a space between each two. `loosely` they are only a guess."""
        words = [meant for word in self._rejoined(_words(text)) for meant in self._meant(word)]
        if len(words) == 2 and self._term(words[0]) == "level" and re.fullmatch("[il][ilosb]?|[sbz]", words[1]):
            words[1] = words[1].translate(_DIGITS)
        for at, word in enumerate(words):
            if at and self._term(words[at - 1]) == "against" and not self._exactly(word):
                words[at] = _closest(word, self._of_whom, 1)
        if loosely:
            words = self._with_digits(self._guessed(words))
        terms = []
        while words:
            wordings = (tuple(words[:count]) for count in range(_LONGEST_WORDING, 0, -1))
            wording = next((each for each in wordings if each in self._terms), (words[0],))
            is_number = re.fullmatch(NUMBER, words[0])
            terms.append(self._terms.get(wording, words[0] if is_number else "1?" if words[0] in "il" else "_"))
            del words[: len(wording)]
        joined = " ".join(term for term in terms if term != "filler")
        # A lone I or l is a 1 only beside something that is counted.
        counted = "level|treasure|hand|fewer|extra|dice|health|big|small|item|bonus|run_away|gold|monster"
        joined = re.sub(rf"1\?(?= (?:{counted}))|(?<=minimum )1\?", "1", joined).replace("1?", "_")
        return re.sub("_( _)+", "_", joined)

    def _term(self, word: str) -> str:
        return self._terms.get((word,), "")

    def _guessed(self, words: list[str]) -> list[str]:
        """With each unknown word taken for any of the few that state facts, if it is at all like one."""
        words = list(words)
        for at, word in enumerate(words):
            pair = words[at : at + 2]
            if len(pair) == 2 and not all(map(self._exactly, pair)):
                joined = "".join(pair)
                if " " in (meant := _closest(joined, self._pairs, 1 + len(joined) // 7)):
                    words[at : at + 2] = meant.split()
                    continue
            if not self._exactly(word) and len(word) > 1:
                is_someone = list(map(self._term, words[max(0, at - 2) : at])) == ["usable", "filler"]
                whom = _closest(word, self._of_whom, len(word) - 2) if is_someone else word
                words[at] = whom if whom != word else _closest(word, self._of_facts, 1 + len(word) // 3)
        return words

    def _with_digits(self, words: list[str]) -> list[str]:
        """With letters that look like a number taken for one, where one belongs. Amid a sentence, "a" is a word."""

        def is_number(at: int, word: str) -> bool:
            if not re.fullmatch("[ilsbazg](?:[ilosbaz]|oo)?", word) or (len(word) > 1 and self._exactly(word)):
                return False
            if at and self._term(words[at - 1]) == "level":
                return True
            return not (at and word == "a") and self.terms(" ".join(words[at + 1 : at + 4])).startswith(_NUMBERED)

        return [word.translate(_DIGITS) if is_number(at, word) else word for at, word in enumerate(words)]

    def _exactly(self, word: str) -> str | None:
        return word if word in self._words else next((s for s in self._stems if word.startswith(s[:-1])), None)

    def _rejoined(self, words: list[str]) -> list[str]:
        """Without the spaces that were read into a known word."""
        whole = words[:1]
        for word in words[1:]:
            if whole[-1] + word in self._words and not (self._exactly(whole[-1]) and self._exactly(word)):
                whole[-1] += word
            else:
                whole.append(word)
        return whole

    def _meant(self, word: str) -> list[str]:
        """The known word, or two run together, that a word was before it was misread."""
        if known := self._exactly(word) or self._by_shape.get(_shape(word)):
            return [known]
        if len(word) < 4 or not word.isalpha():
            return [word]
        for cut in range(2, len(word)):
            head, tail = word[:cut], word[cut:]
            if head in self._words and ((tail in self._words and len(word) > 5) or (head, tail) in self._terms):
                return [head, tail]
            if self._term(head) == "level" and len(tail) <= 2 and tail.translate(_DIGITS).isdigit():
                return [head, tail.translate(_DIGITS)]
        return [_closest(word, self._long, 1 + len(word) // 8) if len(word) > 4 else word]


def _closest(word: str, by_shape: dict[str, str], most_slips: int) -> str:
    shape = _shape(word)
    close = difflib.get_close_matches(shape, by_shape, 1, 0.5) if word.isalpha() else []
    if not close:
        return word
    edits = difflib.SequenceMatcher(None, shape, close[0]).get_opcodes()
    slips = sum(max(end - start, last - first) for edit, start, end, first, last in edits if edit != "equal")
    return by_shape[close[0]] if slips <= most_slips else word


def language_of(texts: Iterable[str]) -> Language:
    """The language in which most of a card is written."""
    text = " ".join(texts)
    return max(_languages(), key=lambda language: language.knows(text))


@cache
def _languages() -> list[Language]:
    wordings = tomllib.loads(resources.files("vision.cards").joinpath("terms.toml").read_text("utf-8"))
    return [Language(each) for each in wordings.values()]


def _plain(text: str) -> str:
    letters = (sign for sign in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(sign))
    return re.sub("[–—−~]", "-", "".join(letters))


def _shape(word: str) -> str:
    return word.replace("rn", "m").translate(_LOOKALIKES)


def _words(text: str) -> list[str]:
    """Words and signed numbers. Letters that look like digits are digits when a sign or a digit touches them."""
    text = re.sub(r"\b([\dil]|\d\d)[,.] ?(?=[\do][0o][0o]\b)", r"\1", _plain(text))
    text = re.sub(r"^(\d) (?=\d00\b)|(?<=\b[12]) (?=[0o]\b)", r"\1", re.sub(r"(?<=[a-z])i(?=\d)", " 1", text))
    text = re.sub(r"(?<=\w)-(?=[a-z])", " ", text)
    text = re.sub(r"(?<!\w)([+-]) (?=\d)", r"\1", re.sub(r"^([+-]?)[|!] ", r"\g<1>1 ", text.replace("*", "+")))
    text = re.sub(r"(?<=[+-][\dil]o)(?=[a-z]{2})", " ", text)
    text = re.sub(
        r"(?<=[a-z])[015](?=[a-z])|(?<=\b[cgnt])0\b", lambda digit: {"0": "o", "1": "l", "5": "s"}[digit[0]], text
    )
    text = re.sub(
        r"(?:[+-][\dil]?[\dil|!osbazg]|\b[bgaz]00|\b[ilos]*\d[\dilo]*)(?![a-z\d])(?<!!)",
        lambda number: number[0].translate(_DIGITS),
        text,
    )
    return re.findall(rf"{NUMBER}|[^\W\d_]+", text)
