"""The parts of a card's text, told apart by place and size: its title, its labels, and its sentences."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from vision.cards.ocr import Line
from vision.cards.terms import NUMBER, WHOEVER, Language, language_of

CERTAIN = 0.75
_LEGIBLE = 0.85
KEYWORDS = "undead|scary|tiny|small|huge|fast|slow|lurking|contrary"
FOR_SOME = rf"({NUMBER}) (?:bonus )?({WHOEVER})"
_HEADING = re.compile(
    rf"level \d+|\d+ level|(?:{NUMBER} bonus|bonus {NUMBER})(?: {FOR_SOME})?"
    rf"|{NUMBER} (?:level )?monster(?: level)?|go_up (?:1 )?level|(?:1 )?level go_up|curse(?: 1)?"
)
"""Labels that are as large as a title."""
_MODIFIER = re.compile(rf"[+-]\d+ (?:bonus )?(?:{WHOEVER}|against \S+|run_away|\S+ monster)")
"""A label only if it is large, as sentences start like this too."""
_SMALL_PRINT = re.compile(
    rf"(?:(?:\d+ (?:treasure|levels?|gold|hand|dice)|worthless|big|headgear|armor|footgear|race|class|{KEYWORDS})\b ?)+"
    rf"|(?:(?:not|only|usable|can|_) )*(?:usable|only) (?:(?:only|_) )?{WHOEVER}(?: (?:only|usable|can|_))*"
    rf"|{WHOEVER}(?: not)?(?: can)? (?:only|usable)|not {WHOEVER}|usable _ only|{FOR_SOME}"
)
_BAD_STUFF = re.compile("(?:_ )?bad_stuff")
_FOOT = 0.84
_AS_DIGITS = str.maketrans("IlOo", "1100")


@dataclass(frozen=True)
class Passage:
    """A title, label or sentence. It is `doubtful` if its numbers, or any letter of a title, were hard to read."""

    text: str
    terms: str
    doubtful: bool
    top: float = 0
    is_legible: bool = True
    guess: str = ""
    """Its terms, if they are read loosely."""


@dataclass(frozen=True)
class Layout:
    """A card's text by its parts. `bad_stuff` is the sentences that follow those words, and `sentences` the others.

    `unread` names the places, "head" and "foot", at which something stands that may be a label.
    """

    title: Passage | None
    labels: tuple[Passage, ...]
    sentences: tuple[Passage, ...]
    bad_stuff: tuple[Passage, ...]
    unread: frozenset[str]


def layout_of(lines: Sequence[Line]) -> Layout:
    """The parts of an upright card or tile."""
    language = language_of(line.text for line in lines)
    labels: list[Passage] = []
    rest: list[Line] = []
    strays: list[Line] = []
    for line in _with_headings_whole(_rows(lines), language):
        terms = language.terms(line.text)
        above = rest[-1] if rest else None
        if _is_label(line, terms, above):
            labels.append(_passage(line.text, line.certainty, language, line.top))
        elif guess := _misread_label(line, language, above):
            labels.append(Passage(line.text, guess, True, line.top))
        else:
            strays += [] if above and _runs_on(above, line) else [line]
            rest += [line] if _is_writing(line, terms) else []
    title = _title(rest)
    strays = [line for line in strays if line not in title]
    sentences = _sentences([line for line in rest if line not in title and _says_something(line, language)], language)
    start = next((at for at, each in enumerate(sentences) if _BAD_STUFF.match(each.terms)), len(sentences))
    is_cut_short = bool(title) and any(_is_large(line) and _goes_on(title, line) for line in strays)
    return Layout(
        _named(title, language, is_cut_short=is_cut_short) if title else None,
        tuple(labels),
        tuple(sentences[:start]),
        tuple(sentences[start:]),
        _unread(strays, title),
    )


def _goes_on(title: list[Line], line: Line) -> bool:
    is_next = _follows(title[-1], line) if line.top > title[0].top else _follows(line, title[0])
    return is_next and _are_aligned(title[0], line) and len(line.text) > 1


def _unread(strays: list[Line], title: list[Line]) -> frozenset[str]:
    small = [line for line in strays if len(line.text) > 1 and _pitch(line) < 0.042 and not line.text.endswith(".")]
    places = {
        "head": any(title and line.top < title[0].top < 0.3 for line in small),
        "foot": any(line.top > 0.87 and line.left < 0.2 and len(line.text) < 14 for line in small),
    }
    return frozenset(place for place, is_unread in places.items() if is_unread)


def _says_something(line: Line, language: Language) -> bool:
    """Unlike the lettering in a drawing, which is large or in capitals."""
    if not line.text.isupper() and _pitch(line) < 0.045:
        return True
    return len(language.terms(line.text).replace("_", "").split()) > 1 or line.right - line.left > 0.5


def _rows(lines: Sequence[Line]) -> list[Line]:
    """From the top down, with the pieces of one line joined."""
    rows: list[Line] = []
    for line in sorted(lines, key=lambda line: line.left):
        for at, row in enumerate(rows):
            shared = min(row.bottom, line.bottom) - max(row.top, line.top)
            if shared > 0.65 * max(row.height, line.height) and -0.06 < line.left - row.right < 0.04:
                top, bottom = min(row.top, line.top), max(row.bottom, line.bottom)
                certainty = (*row.certainty, 1, *line.certainty)
                rows[at] = Line(f"{row.text} {line.text}", row.left, top, line.right, bottom, certainty)
                break
        else:
            rows.append(line)
    return sorted(rows, key=lambda line: line.top + line.bottom)


def _with_headings_whole(rows: list[Line], language: Language) -> list[Line]:
    """A heading may take two lines."""
    whole = rows[:1]
    for line in rows[1:]:
        above, text = whole[-1], f"{whole[-1].text} {line.text}"
        is_broken = _is_large(above) and _follows(above, line) and not _HEADING.fullmatch(language.terms(above.text))
        if is_broken and language.terms(above.text) not in ("", "_") and _HEADING.fullmatch(language.terms(text)):
            whole[-1] = replace(above, text=text, certainty=(*above.certainty, 1, *line.certainty))
        else:
            whole.append(line)
    return whole


def _pitch(line: Line) -> float:
    return (line.right - line.left) / len(line.text)


def _is_large(line: Line) -> bool:
    return _pitch(line) > 0.035 and line.height > 0.045 + 0.01 * (_pitch(line) < 0.041)


def _is_label(line: Line, terms: str, above: Line | None) -> bool:
    if above and _runs_on(above, line):
        return False
    if _HEADING.fullmatch(terms) or (_MODIFIER.fullmatch(terms) and _is_large(line)):
        is_in_title = terms == "1 level" and above and _is_large(above) and _is_large(line) and _follows(above, line)
        is_in_text = line.text.endswith((".", "!")) and _pitch(line) < 0.03 and line.top > 0.16
        return not (is_in_title or is_in_text)
    is_in_capitals = 2 * sum(map(str.isupper, line.text)) > sum(map(str.isalpha, line.text)) and line.top < 0.5
    is_wide = _pitch(line) > (0.042 if line.top < 0.5 else 0.05)
    if _is_large(line) and (len(line.text) > 10 or is_in_capitals or is_wide):
        return False
    if line.text.endswith(".") and terms == "usable _ only":  # The word was "once".
        return False
    if line.top > _FOOT and len(line.text) < 20 and "usable" not in terms:
        is_amount = re.fullmatch(r"(?:_ |\d+ )*(?:treasure|gold|hand)(?: _| \d+)*", terms)
        return bool(is_amount or _SMALL_PRINT.fullmatch(terms.strip("_ ")))
    return bool(_SMALL_PRINT.fullmatch(terms)) and not line.text.endswith("!")


def _runs_on(above: Line, line: Line) -> bool:
    """Whether a line goes on with an unfinished sentence. At the foot, a full stop may only have been missed."""
    if _is_large(above) or _is_large(line) or not _follows(above, line) or above.text.endswith((".", "!", "?", ")")):
        return False
    is_in_paragraph = line.top < _FOOT and " " in above.text and not above.text.isupper()
    return is_in_paragraph or line.text.endswith(".") or line.text[0].islower() or line.text.islower()


def _misread_label(line: Line, language: Language, above: Line | None) -> str | None:
    """The terms of the label that a line is rather like, if it stands where labels do and is no sentence or title."""
    if 0.16 < line.top < _FOOT or len(line.text) > 27 or line.text.endswith("."):
        return None
    terms = language.terms(line.text, loosely=True)
    lacks_number = len(line.text) < 10 and re.fullmatch("(?:_ )?bonus|level(?: _)?", language.terms(line.text))
    if line.top < 0.08 and (lacks_number or re.fullmatch(r"\d bonus|level \d+", terms)):
        return terms
    is_heading = terms == "go_up level" or (terms == "curse" and line.text[-1] in "!Il")
    may_be_title = _is_large(line) and not any(map(str.isdigit, line.text)) and not is_heading
    return terms if not may_be_title and _is_label(line, terms, above) else None


def _is_writing(line: Line, terms: str) -> bool:
    """Unlike the strokes of a drawing that were taken for letters."""
    letters = sum(map(str.isalpha, line.text))
    certainty = sum(line.certainty) / len(line.certainty)
    if certainty > 0.9 and line.top < 0.3 and _is_large(line):
        return letters > 1 or bool(re.fullmatch(r"&|[1-9]\d?[,.]?\d\d+", line.text))
    return (letters > 2 and certainty > 0.7) or (letters > 1 and certainty > 0.9 and terms != "_")


def _follows(above: Line, line: Line) -> bool:
    return line.top - above.bottom < 0.5 * line.height and line.left < above.right and above.left < line.right


def _are_aligned(one: Line, other: Line) -> bool:
    return abs(one.left + one.right - other.left - other.right) < 0.2 or abs(one.left - other.left) < 0.02


def _prominence(line: Line) -> float:
    """A title is tall, starts with a capital or is long, and is no sentence."""
    wide_enough = 0.08 if line.text[0].isupper() else 0.3
    return line.height * min(1, (line.right - line.left) / wide_enough) * (0.5 if line.text.endswith(".") else 1)


def _title(lines: list[Line]) -> list[Line]:
    """The first large line and those like it just below, or failing that the most prominent."""
    if not lines:
        return []
    high = (line for line in lines if line.top < 0.3 and _is_large(line))
    first = next(high, None) or max(lines, key=_prominence)

    def is_alike(line: Line) -> bool:
        is_as_wide = _pitch(line) > (0.035 if _is_large(first) else 0.85 * _pitch(first))
        is_sentence = line.text.endswith(".") and not (line.text.isupper() and _is_large(line))
        return _are_aligned(first, line) and is_as_wide and 0.75 < line.height / first.height < 1.4 and not is_sentence

    title = [first]
    for line in lines[lines.index(first) + 1 :]:
        if is_alike(line) and _follows(title[-1], line):
            title.append(line)
    for line in reversed(lines[: lines.index(first)]):
        if is_alike(line) and _follows(line, title[0]):
            title.insert(0, line)
    return title


def _named(title: list[Line], language: Language, *, is_cut_short: bool) -> Passage:
    """Small capitals are read as either case, so each word is given one capital."""
    text = re.sub(r"(?<=\w)- ", "-", " ".join(line.text for line in title))
    text = re.sub(r"\b[\dIl][,.]?[\dOo][0Oo]{2}\b|\b\d[0Oo]{2}\b", lambda n: n[0].translate(_AS_DIGITS), text)
    text = re.sub(r"(?<=[^\W\d])0|(?<![\d,.])0(?=[^\W\d])", "o", text)
    if sum(map(str.isupper, text)) > len(re.findall(r"\w+", text)):
        text = re.sub(r"[^\W\d]+(?:['’][^\W\d]+)?", lambda word: word[0].capitalize(), text)
    least = min(sure for line in title for sign, sure in zip(line.text, line.certainty, strict=True) if sign != " ")
    return Passage(text, language.terms(text), least < CERTAIN or is_cut_short, title[0].top)


def _sentences(lines: list[Line], language: Language) -> list[Passage]:
    text = ""
    certainty: list[float] = []
    for above, line in zip([None, *lines], lines, strict=False):
        if above:
            is_unfinished = line.text[0].islower() or language.terms(above.text.split()[-1]) in ("against", "and", "or")
            is_apart = line.top - above.bottom > line.height and not is_unfinished
            is_bad_stuff = re.match("[^:;]{,16}[:;]", line.text) and _BAD_STUFF.match(language.terms(line.text))
            text += "\n" if is_apart or is_bad_stuff else " "
            certainty.append(1)
        text += line.text
        certainty += line.certainty
    # A sentence does not end inside brackets, or before a small letter: that was a comma.
    ends = [
        0,
        *(end.end() for end in re.finditer(r"(?<=[.!?])(?<!\bvs\.)\)? (?![a-z])(?![^(]*\))|\n", text)),
        len(text),
    ]
    return [
        _passage(text[start:end], certainty[start:end], language)
        for start, end in pairwise(ends)
        if text[start:end].strip()
    ]


def _passage(text: str, certainty: Sequence[float], language: Language, top: float = 0) -> Passage:
    numbers = [certainty[sign.start()] for sign in re.finditer(r"\d|(?<!\w)[+-](?=[\dIl])", text)]
    is_legible = sum(certainty) > _LEGIBLE * len(certainty)
    terms, guess = language.terms(text), language.terms(text, loosely=True)
    return Passage(text.strip(), terms, min(numbers, default=1) < CERTAIN, top, is_legible, guess)
