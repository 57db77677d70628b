"""Every text is in every language, and each device gets its own."""

import html
import json
import re
from html.parser import HTMLParser

import pytest
from jinja2 import nodes

from tests.games import CODE
from tools import catalogues

every_language = pytest.mark.parametrize("code", catalogues.CODES)
PLACEHOLDER = re.compile(r"%\(\w+\)s|%.?")
COUNTS = {"%(count)s", "%(num)s"}
SAME_EVERYWHERE = {"Quest Companion", "n/6", "iOS / Safari 15.4, Chrome 105, Samsung Internet 20, Firefox 121"}
SPOKEN_ATTRIBUTES = {"alt", "aria-label", "placeholder", "title", "data-done", "data-too-few", "data-unsent"}
START = {
    "en": "Start a game",
    "it": "Inizia una partita",
    "es": "Empieza una partida",
    "hu": "Indíts egy játékot",
    "fi": "Aloita peli",
}


def forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


def messages(code):
    return [message for message in catalogues.read(code) if message.id]


@pytest.fixture(scope="module")
def english():
    return set(catalogues.english())


@every_language
def test_a_catalogue_has_exactly_the_texts_in_use(code, english):
    assert {message.id for message in messages(code)} == english, "Run python -m tools.catalogues"


@every_language
def test_nothing_is_empty_or_fuzzy(code):
    def is_done(message):
        strings = forms(message.string)
        return not message.fuzzy and len(strings) == len(forms(message.id)) and all(map(str.strip, strings))

    assert [message.id for message in messages(code) if not is_done(message)] == []


@every_language
def test_placeholders_are_those_of_the_english(code):
    wrong = []
    for message in messages(code):
        wanted = set(PLACEHOLDER.findall(forms(message.id)[-1]))
        for number, text in enumerate(forms(message.string)):
            optional = COUNTS if message.pluralizable and number == 0 else set()
            if not wanted - optional <= set(PLACEHOLDER.findall(text)) <= wanted:
                wrong.append(text)
    assert wrong == []


def test_texts_are_found_in_f_strings_and_plurals():
    source = """f"{_('one')}"; N_("two"); Nn_("a", "b"); words.ngettext("c", "d", 2); _(name); print("no")"""
    assert list(catalogues.in_python(source)) == ["one", "two", ("a", "b"), ("c", "d")]


def printed(node):
    """A template's markup and the literals that it prints, with a space for whatever is computed."""
    match node:
        case nodes.TemplateData():
            return node.data
        case nodes.Const():
            return f" {node.value} " if isinstance(node.value, str) else " "
        case nodes.CondExpr():
            return printed(node.expr1) + printed(node.expr2)
        case nodes.Or():
            return printed(node.right)
        case nodes.Expr() | nodes.Assign() | nodes.Import() | nodes.Include() | nodes.Extends() | None:
            return " "
        case nodes.Block(name="kind" | "attributes"):  # These lie inside a tag.
            return " "
        case nodes.AssignBlock() | nodes.CallBlock() if "<" not in "".join(map(printed, node.body)):  # As do these.
            return " "
    return "".join(map(printed, node.iter_child_nodes(exclude=("defaults", "iter", "test", "values"))))


def unmarked(source):
    """What a template shows or reads aloud without passing it through gettext."""
    found = []

    class Reader(HTMLParser):
        def handle_data(self, data):
            found.append(data.strip())

        def handle_starttag(self, tag, attributes):
            found.extend((value or "").strip() for name, value in attributes if name in SPOKEN_ATTRIBUTES)

    reader = Reader()
    reader.feed(printed(catalogues.templates().parse(source)))
    reader.close()
    return [text for text in found if re.search("[A-Za-z]", text) and text not in SAME_EVERYWHERE]


def test_templates_have_no_text_outside_gettext():
    found = {str(path.relative_to(catalogues.WEB)): unmarked(path.read_text("utf-8")) for path in catalogues.TEMPLATES}
    assert {name: texts for name, texts in found.items() if texts} == {}


def test_text_outside_gettext_is_noticed():
    source = """<p class="{{ 'a' if b }}" title="One">Two</p><b>{{ "Three" if b else _("No") }}</b>{{ c or "Four" }}"""
    assert unmarked(source) == ["One", "Two", "Three", "Four"]


def assert_speaks(players, code, headers):
    headers = {"Authorization": f"Bearer {CODE}", **headers}
    assert json.loads(players.fetch("/api/state", headers=headers)[2])["prompt"]["text"] == START[code]
    for path in ("/", "/table"):
        page = html.unescape(players.fetch(path, headers=headers)[2].decode())
        assert f'<html lang="{code}"' in page and f">{START[code]}</h2>" in page


def test_the_browser_chooses_the_language(players):
    for accepted in ("it-IT", "es-MX,en;q=0.5", "hu", "fi-FI,fi;q=0.9", "en-GB,it;q=0.8"):
        assert_speaks(players, accepted[:2], {"Accept-Language": accepted})
    assert_speaks(players, "fi", {"Accept-Language": "sv-FI,fi;q=0.8,en;q=0.5"})


def test_the_cookie_beats_the_browser(players):
    for code in ("en", *catalogues.CODES):
        assert_speaks(players, code, {"Cookie": f"language={code}", "Accept-Language": "es"})


def test_english_is_the_fallback(players):
    for headers in ({}, {"Accept-Language": "de-DE,*;q=0.1"}, {"Accept-Language": "it;q=0"}, {"Cookie": "language=x"}):
        assert_speaks(players, "en", headers)
