"""Dice: a face, a die as it was read, and all the faces to pick from."""

from collections.abc import Callable

from markupsafe import Markup

from companion.rules.model.pieces import FACES, DieKind, Face
from companion.words import Words
from web.pages.markup import jpeg
from web.pages.part import Part


class DieFace(Part, template="parts/die_face.html", keep=64):
    kind: DieKind
    value: Face
    label: str


def die_face(words: Words, kind: DieKind, value: Face) -> DieFace:
    return DieFace(kind, value, words.face(value))


class DieButton(Part, template="parts/read_die.html"):
    """A die as it was read, beside its picture. With no `tap` it cannot be corrected."""

    face: DieFace
    picture: str
    tap: Markup
    is_doubted: bool


def read_die(face: DieFace, picture: bytes | None, tap: Markup, *, is_doubted: bool = False) -> DieButton:
    return DieButton(face, jpeg(picture) if picture else "", tap, is_doubted)


class Faces(Part, template="parts/faces.html"):
    kind: DieKind
    faces: tuple[tuple[DieFace, Markup], ...]
    shown: Face | None


def faces(words: Words, kind: DieKind, tap: Callable[[Face], Markup], shown: Face | None = None) -> Faces:
    return Faces(kind, tuple((die_face(words, kind, value), tap(value)) for value in FACES[kind]), shown)
