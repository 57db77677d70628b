"""Brings companion/words/translations/*.po up to date with the English: `python -m tools.catalogues`.

A new or reworded text gets an empty entry, and a test fails until it is filled in.
"""

import ast
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel import Locale
from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po
from flask import Flask
from jinja2 import Environment
from jinja2.ext import extract_from_ast

from companion.words.catalogues import CATALOGUES, LANGUAGES
from web.http import languages
from web.pages import routes as pages

WEB = Path(pages.__file__).parents[1]
TEMPLATES = sorted(path for path in (WEB / "templates").rglob("*") if path.suffix in (".html", ".svg"))
CODES = [code for code in LANGUAGES if code != "en"]
KEYWORDS = {"_": 1, "gettext": 1, "ngettext": 2, "N_": 1, "Nn_": 2}
"""The functions that mark texts, and how many of their arguments are texts."""

# Two plural forms suit all four languages. Babel would give Italian and Spanish a third, for millions.
HEADER = r"""# Quest Companion in {name}. Model-translated, and not checked by native speakers.
# Placeholders are filled with uninflected names and terms, so no sentence may need them inflected.
# `python -m tools.catalogues` adds new texts and drops unused ones.
msgid ""
msgstr ""
"Project-Id-Version: quest-companion\n"
"Language: {code}\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\n"
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=utf-8\n"
"Content-Transfer-Encoding: 8bit\n"

"""

Text = str | tuple[str, ...]


def templates() -> Environment:
    """The pages' own Jinja environment, without a table behind it."""
    app = Flask("web")
    languages.install(app)
    app.register_blueprint(pages.blueprint)
    return app.jinja_env


def in_python(source: str) -> Iterator[Text]:
    """Babel's own extractor would miss the calls inside f-strings on Python 3.11."""
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        count = KEYWORDS.get(ast.unparse(call.func).rpartition(".")[2], 0)
        texts = tuple(str(text.value) for text in call.args[:count] if isinstance(text, ast.Constant))
        if texts and len(texts) == count:
            yield texts if count > 1 else texts[0]


def english() -> Iterator[Text]:
    """Every text that is marked for translation, with repeats. One with a plural is a pair."""
    for path in sorted([*WEB.rglob("*.py"), *CATALOGUES.parent.rglob("*.py")]):
        yield from in_python(path.read_text("utf-8"))
    environment = templates()
    for path in TEMPLATES:
        for _line, _function, strings in extract_from_ast(environment.parse(path.read_text("utf-8"))):
            texts = (strings,) if isinstance(strings, str) else tuple(filter(None, strings or ()))
            if texts:
                yield texts if len(texts) > 1 else texts[0]


def path_of(code: str) -> Path:
    return CATALOGUES / f"{code}.po"


def read(code: str) -> Catalog:
    source = path_of(code).read_bytes() if path_of(code).exists() else b""
    return read_po(BytesIO(source), locale=code, abort_invalid=True)


def updated(old: Catalog, texts: list[Text]) -> Catalog:
    """Keeps a translation, and its translator's comments, only while its English is exactly the same."""
    new = Catalog()
    kept = {message.id: message for message in old}
    for text in texts:
        if was := kept.get(text):
            new.add(text, was.string, flags=was.flags, user_comments=was.user_comments)
        else:
            new.add(text, "" if isinstance(text, str) else ("", ""))
    return new


def write(code: str, catalogue: Catalog) -> None:
    entries = BytesIO()
    write_po(entries, catalogue, width=0, omit_header=True, no_location=True)
    header = HEADER.format(name=Locale(code).english_name, code=code)
    path_of(code).write_bytes(header.encode() + entries.getvalue().rstrip() + b"\n")


def main() -> None:
    texts = list(dict.fromkeys(english()))
    for code in CODES:
        catalogue = updated(read(code), texts)
        write(code, catalogue)
        to_do = [m for m in catalogue if m.id and (m.fuzzy or not (all(m.string) if m.pluralizable else m.string))]
        print(f"{path_of(code).name}: {len(catalogue)} texts, {len(to_do)} to translate")


if __name__ == "__main__":
    main()
