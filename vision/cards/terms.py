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

_LABELS = f"levels?|bonus|monster|treasure|gold|worthless|hand|big|headgear|armor|footgear|undead|usable|only|{WHO}"
_LOOKALIKES = str.maketrans("cij1!o0q5v", "ellllaagsy")
_DIGITS = str.maketrans("il|!osbaz", "111105842")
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
        of_labels = {word for wording, term in self._terms.items() if re.fullmatch(_LABELS, term) for word in wording}
        self._of_labels = {shape: word for shape, word in self._by_shape.items() if word in of_labels}

    def knows(self, text: str) -> int:
        """How many letters of the text are in words of this language."""
        return sum(len(word) for word in _words(text) if self._exactly(word))

    def terms(self, text: str, *, as_label: bool = False) -> str:
        """The text's terms and numbers, with a space between each two.

        `as_label` takes each unknown word for any of a label's few words that it is at all like.
        """
        words = [meant for word in self._rejoined(_words(text)) for meant in self._meant(word)]
        if len(words) == 2 and self._terms.get((words[0],)) == "level" and re.fullmatch("[il][ilosb]?|[sbz]", words[1]):
            words[1] = words[1].translate(_DIGITS)
        if as_label and len(words) == 2 and self._terms.get((words[1],)) == "bonus" and len(words[0]) == 1:
            words[0] = words[0].translate(_DIGITS)
        for at, word in enumerate(words):
            if (as_label or (at and self._terms.get((words[at - 1],)) == "against")) and not self._exactly(word):
                words[at] = _closest(word, self._of_labels, 1 + len(word) // 3 if as_label else 1)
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
            if self._terms.get((head,)) == "level" and len(tail) <= 2 and tail.translate(_DIGITS).isdigit():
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
    text = re.sub(r"^(\d) (?=\d00\b)", r"\1", re.sub(r"(?<=[a-z])i(?=\d)", " 1", text))
    text = re.sub(r"(?<=\w)-(?=[a-z])", " ", text)
    text = re.sub(r"(?<!\w)([+-]) (?=\d)", r"\1", text.replace("*", "+"))
    text = re.sub(r"(?<=[a-z])[015](?=[a-z])", lambda digit: {"0": "o", "1": "l", "5": "s"}[digit[0]], text)
    text = re.sub(
        r"(?:[+-][\dil]?[\dil|!osbaz]|\b[ilos]*\d[\dilo]*)(?![a-z\d])(?<!!)",
        lambda number: number[0].translate(_DIGITS),
        text,
    )
    return re.findall(rf"{NUMBER}|[^\W\d_]+", text)
