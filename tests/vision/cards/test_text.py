"""From lines of text to facts and clauses, without the networks."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from vision.cards.clauses import meaning_of
from vision.cards.facts import facts_of
from vision.cards.layout import layout_of
from vision.cards.ocr import Line


def line(text, top, pitch, height, middle=0.5, certainty=1):
    half = pitch * len(text) / 2
    return Line(text, middle - half, top, middle + half, top + height, (certainty,) * len(text))


def read(head, body="", foot="", *, is_tile=False, certainty=1):
    """Bars part the lines. In the head, those in capitals are large."""
    lines = [
        line(text, 0.03 + 0.06 * row, *((0.05, 0.065) if text == text.upper() else (0.026, 0.048)), certainty=certainty)
        for row, text in enumerate(head.split("|"))
    ]
    lines += [line(text, 0.5 + 0.045 * row, 0.022, 0.048) for row, text in enumerate(body.split("|"))]
    lines += [line(text, 0.93, 0.012, 0.048, 0.15 + 0.33 * at) for at, text in enumerate(foot.split("|"))]
    card = layout_of([each for each in lines if each.text])
    facts = facts_of(card, is_tile=is_tile)
    return facts, meaning_of(card, facts)


def monster(body):
    return read("LEVEL 6|TAX NEWT", body, "2 Treasures")


@pytest.mark.parametrize(
    "parts",
    [
        ("LEVEL 10|Undead|TAX NEWT", "+3 against Elves and|Thieves.|Bad Stuff: Lose 1 level.", "2 Levels|1 Treasure"),
        ("LEVEL. IO|Undcad|TAX NEWT", "+ 3 agalnst Eves and|Thleves.|Bod Stuff: Lose I levcl.", "2Levels|I T reasure"),
        (
            "LIVELLO 10|Non Morto|TAX NEWT",
            "+3 contro Elfi e Ladri.|Brutte Cose: Perdi un livello.",
            "2 Livelli|1 Tesoro",
        ),
        (
            "NIVEL 10|Muerto Viviente|TAX NEWT",
            "+3 contra Elfos y Ladrones.|Mal Rollo: Pierdes 1 nivel.",
            "2 Niveles|1 Tesoro",
        ),
        ("10. SZINT|Élőholt|TAX NEWT", "+3 elfek és tolvajok ellen.|Szívás: Egy szintet veszítesz.", "2 szint|1 kincs"),
        (
            "TASO 10|Epäkuollut|TAX NEWT",
            "+3 haltioita ja varkaita vastaan.|Pahat Asiat: Menetät tason.",
            "2 tasoa|1 aarre",
        ),
    ],
    ids=["English", "misread", "Italian", "Spanish", "Hungarian", "Finnish"],
)
def test_one_monster_in_every_language(parts):
    facts, meaning = read(*parts)
    numbers = {"level": 10, "levels": 2, "treasures": 1, "bonus_elf": 3, "bonus_thief": 3}
    assert facts.values == {"kind": "monster", "name": "Tax Newt", "undead": True, **numbers}
    assert (meaning.clauses, meaning.note) == (({"when": "caught", "then": {"levels": -1}},), "")


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        (
            ("+2 BONUS|Usable by Dwarves Only|CARDBOARD|ARMOR", "", "Armor|Big|1,200 Gold Pieces"),
            {"kind": "item", "name": "Cardboard Armor", "bonus": 2, "only": "dwarf", "slot": "armor", "big": True}
            | {"value": 1200},
        ),
        (
            ("Not Usable by Thief|GREASED CLOGS", "They squeak, for +2 to Run Away.", "Footgear|No Value"),
            {"kind": "item", "name": "Greased Clogs", "run_away": 2, "slot": "footgear", "value": 0},
        ),
        (
            ("+1 BONUS|OAR", "", "2 Hads|300 Gold Picces"),
            {"kind": "item", "name": "Oar", "bonus": 1, "slot": "two_hands", "value": 300},
        ),
        (
            ("FIZZY TEA", "Burp for +4 to either|side. Usable once|only.", "100 Gold Pieces"),
            {"kind": "one_shot", "name": "Fizzy Tea", "bonus": 4, "value": 100},
        ),
        (
            ("SOGGY|5 TO MONSTER", "Draw two fewer Treasures."),
            {"kind": "enhancer", "name": "Soggy", "bonus": -5, "treasures": -2},
        ),
        (("300 GOLD PIECES|GO UP A LEVEL",), {"kind": "go_up_a_level", "name": "300 Gold Pieces"}),
        (
            ("CURSE!|ITCHY", "No bonus counts, nor|other than|Armor. Even Bad|Stuff that is kind itches."),
            {"kind": "curse", "name": "Itchy"},
        ),
        (("GNOME", "", "Race"), {"kind": "race", "name": "Gnome"}),
        (("BORROW A LEVEL",), {"kind": "other", "name": "Borrow A Level"}),
    ],
)
def test_kinds_and_their_facts(parts, expected):
    assert read(*parts)[0].values == expected


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("Moves through walls and locked doors.", {"passes_wall": True, "passes_locked": True}),
        ("Cannot pass through walls.", {}),
        ("Slow. Smashes doors. Rolls 3 dice.", {"speed": "slow", "smashes_doors": True, "dice": 3}),
        ("If it is raining, +4 against Elves.", {}),
        ("Elves get +1 to Run Away.", {}),
        ("It is slow to anger.", {}),
    ],
)
def test_a_monsters_facts_are_only_those_that_always_hold(body, expected):
    assert monster(body)[0].values == {"kind": "monster", "name": "Tax Newt", "level": 6, "treasures": 2, **expected}


def test_what_was_hard_to_read_or_is_missing_is_doubtful():
    assert monster("")[0].doubtful == set()
    assert monster("2 to Run Away.")[0].doubtful == {"run_away"}
    assert read("LEVEL 6|TAX NEWT", certainty=0.72)[0].doubtful == {"level", "name", "treasures"}
    assert read("A BONUS|OAR")[0].values["bonus"] == 4
    assert read("A BONUS|Usable by Xxqzk Only|OAR", "", "100 Gold")[0].doubtful == {"bonus", "only"}


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        (
            ("+2 TO RUN AWAY|BOOTS OF|HASTY RETREAT", "", "Footgear|100 Gold"),
            {"name": "Boots Of Hasty Retreat", "run_away": 2},
        ),
        (("BOOTS OF|FELT", "", "Footgear|100 Gold"), {"name": "Boots Of Felt"}),
        (("+1 BONUS|(+3 FOR ELVES)|OAR", "", "1 Hand|100 Gold"), {"name": "Oar", "bonus": 1}),
        (("+1 BONUS (+3|FOR ELVES)|OAR", "", "1 Hand|100 Gold"), {"name": "Oar", "bonus": 1}),
        (("+1 BONUS|OAR", "", "B00 Gold Pieces"), {"value": 800}),
        (("SOGGY|+10 TO LEVEL OF|MONSTER", "+2 Treasures."), {"name": "Soggy", "bonus": 10, "treasures": 2}),
        (("SOGGY|+IO T0 MONSTER", "Draw an extra Treasure."), {"name": "Soggy", "bonus": 10, "treasures": 1}),
        (("2,000|COPPER BITS|G0 UP A LEVEL",), {"kind": "go_up_a_level", "name": "2,000 Copper Bits"}),
        (("I,OOO BITS|GO UP A LEVEL",), {"name": "1,000 Bits"}),
        (("LEVEL 2 0|DR.|NEWT LTD.", "", "2 Treasures"), {"name": "Dr. Newt Ltd.", "level": 20}),
        (("CURSE!|DROP|1 LEVEL",), {"kind": "curse", "name": "Drop 1 Level"}),
        (("LEVEL 6|NEWT", "Bad Stuff: It is rude.|Curse!", "2 Treasures"), {"kind": "monster"}),
        (("LEVEL 6|NEWT", "+2 against Elves, -1 to Run Away.", "2 Treasures"), {"bonus_elf": 2, "run_away": -1}),
        (("LEVEL 6|NEWT", "+2 against Wizards|and Thieves.", "2 Treasures"), {"bonus_wizard": 2, "bonus_thief": 2}),
        (("BARD", "Sing, for either side.|+3 bonus.", "Class"), {"kind": "class"}),
        (("TEA", "Hum.|Usable omce only.", "100 Gold"), {"kind": "one_shot"}),
    ],
)
def test_titles_headings_and_sentences_are_told_apart(parts, expected):
    facts = read(*parts)[0]
    assert ({name: facts.values.get(name) for name in expected}, facts.doubtful) == (expected, set())


@pytest.mark.parametrize(
    ("parts", "fact", "guess"),
    [
        (("LEVEL 6|NEWT", "+6 aguinat Wizands.", "2 Treasures"), "bonus_wizard", 6),
        (("LEVEL 6|NEWT", "+3 against Elves and Thcvs.", "2 Treasures"), "bonus_thief", 3),
        (("LEVEL 6|NEWT", "+4 against Elves if it rains.", "2 Treasures"), "bonus_elf", 4),
        (("LEVEL 6|NEWT", "+4 against", "2 Treasures"), "text", None),
        (("LEVEL 6|NEWT", "+1 to Rum Away.", "2 Treasures"), "run_away", 1),
        (("LEVEL 6|NEWT", "Won't chase anyone of Level S or|less.", "2 Treasures"), "spares_level", 5),
        (("LEVEL G|NEWT", "", "2 Treasures"), "level", 6),
        (("LEVEL 6|NEWT", "", "A Treasures"), "treasures", 4),
        (("LEVEL 6|Xqzzv|NEWT", "", "2 Treasures"), "undead", None),
        (("+1 BONUS|OAR", "", "Xqzzv|100 Gold"), "slot", None),
        (("+1 BONUS|Usable by Hsmua Oaly|OAR", "", "100 Gold"), "only", "human"),
        (("+1 BONUS|Noc Usable by Wizard|OAR", "", "100 Gold"), "only", None),
        (("-1 BONUS|OAR", "", "100 Gold"), "bonus", -1),
        (("TEA", "S to either side. One use only.", "100 Gold"), "bonus", 5),
        (("TEA", "+2 to each Gnome. One use only.", "100 Gold"), "bonus", None),
        (("TEA", "It smells of hay.", "100 Gold"), "kind", "item"),
        (("SOGGY|+10 TO MONSTER", "Draw tuo extra Treasures."), "treasures", 2),
    ],
)
def test_a_guess_or_a_gap_is_marked(parts, fact, guess):
    facts = read(*parts)[0]
    assert (facts.values.get(fact), fact in facts.doubtful) == (guess, True)


def test_a_tiles_short_title_outranks_its_text_and_the_strokes_of_its_drawing():
    lines = [
        line("Pit", 0.22, 0.03, 0.07),
        line("Elves get +2 in", 0.3, 0.02, 0.045),
        line("combat.", 0.34, 0.02, 0.045),
        line("ooo:.", 0.5, 0.07, 0.1, certainty=0.8),
    ]
    assert layout_of(lines).title.text == "Pit"


def test_a_heading_that_is_no_fact_is_a_clause():
    meaning = read("+1 BONUS|(+3 FOR ELVES)|+2 TO RUN AWAY|OAR", "", "100 Gold")[1]
    assert meaning.clauses == (
        {"when": "fight", "if": {"is": ["elf"]}, "then": {"bonus": 2}},
        {"when": "run_away", "then": {"roll": 2}},
    )


@pytest.mark.parametrize(
    ("body", "when", "condition", "then"),
    [
        ("-2 to Run Away.", "run_away", None, {"roll": -2}),
        ("Won't chase anyone of Level 2 or less.", "run_away", {"level_at_most": 2}, {"escapes": True}),
        ("Ignores Thieves.", "meet", {"is": ["thief"]}, {"ignores": True}),
        ("+2 against females.", "fight", {"is": ["female"]}, {"monster_bonus": 2}),
        ("Dwarves are at -3.", "fight", {"is": ["dwarf"]}, {"bonus": -3}),
        ("Nobody can help you.", "fight", None, {"forbid": "help"}),
        ("Only your Level counts.", "fight", None, {"counts": "level"}),
        ("You cannot escape.", "run_away", None, {"forbid": "escape"}),
        ("Gain an extra level if you kill it.", "win", None, {"levels": 1}),
        ("Bad Stuff: It sits on you and you die.", "caught", None, {"die": True}),
        ("Bad Stuff: Take two hits.", "caught", None, {"health": -2}),
        ("Bad Stuff: Lose your Footgear.", "caught", None, {"lose": "footgear"}),
    ],
)
def test_a_monsters_clauses(body, when, condition, then):
    meaning = monster(body)[1]
    assert meaning.clauses == ({"when": when, "then": then} | ({"if": condition} if condition else {}),)
    assert meaning.note == ""


@pytest.mark.parametrize(
    ("body", "clause"),
    [
        ("Odd Levels roll an extra die in combat.", {"when": "fight", "if": {"level": "odd"}, "then": {"dice": 1}}),
        ("Lose 1 Health when you enter.", {"when": "enter", "then": {"health": -1}}),
        ("Deal: Pay 200 Gold to heal 2 Health.", {"when": "deal", "pay": {"gold": 200}, "then": {"health": 2}}),
        (
            "Huge monsters cannot enter.",
            {"when": "monster_enters", "if": {"monster": ["huge"]}, "then": {"forbid": "entry"}},
        ),
    ],
)
def test_a_rooms_clauses(body, clause):
    assert read("DAMP PANTRY", body, is_tile=True)[1].clauses == (clause,)


@pytest.mark.parametrize(
    "body",
    [
        "Bad Stuff: Lose 1 level. Lose another if you are hatless.",
        "Bad Stuff: Roll a die. On a 1, you are dead.",
        "Bad Stuff: Lose your Armor or 2 levels.",
        "Bad Stuff: Gnomes lose 2 levels.",
        "Bad Stuff: Lose 2 levels. Then hand over your best weapon.",
        "Bad Stuff: It runs off with all that you own.",
        "You may take +1 to Run Away.",
        "+1 to Run Away on Tuesdays.",
    ],
)
def test_a_rule_that_is_half_understood_gives_no_clause(body):
    meaning = monster(body)[1]
    assert (meaning.clauses, meaning.note, meaning.is_rule) == ((), body, True)


def test_flavour_is_kept_but_is_no_rule():
    meaning = monster("Their magic smells of cats.|Bad Stuff: It bites! Lose 2 levels.")[1]
    assert (meaning.note, meaning.is_rule) == ("Their magic smells of cats. Bad Stuff: It bites!", False)
    assert len(meaning.clauses) == 1


WORDS = "Level LEVEL + - 1 I 0 99999 . ! ( ) | Bad Stuff: lose against Elves to Run Away Bonus Gold Hand Curse ² ß and"
TEXT = st.lists(st.sampled_from(WORDS.split()), max_size=10).map(" ".join)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(TEXT, TEXT, TEXT, st.booleans())
def test_any_jumble_has_a_kind(head, body, foot, is_tile):
    assert (read(head, body, foot, is_tile=is_tile)[0].values["kind"] == "room") == is_tile
