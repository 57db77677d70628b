import pytest
from pydantic import TypeAdapter

from companion.rules.model.clauses import clause
from companion.rules.model.text import MAX_CLAUSES, Text, TextFault, read_text

WRITTEN = [
    {"when": ["fight", "search"], "if": {"level": "odd"}, "then": {"dice": 1}},
    {"when": "enter", "unless": {"is": ["flight"]}, "then": {"health": -1}},
    {"when": "deal", "pay": {"gold": 200}, "then": {"health": 2, "remind": "Say Ah"}},
    {"when": "caught", "if": {"alone": False}, "rolled": [1], "then": {"levels": "-die", "lose": ["item", "item"]}},
]
GOOD = {"when": "fight", "then": {"bonus": 1}}


def test_a_text_is_written_as_it_was_read():
    adapter = TypeAdapter(Text)
    text = read_text(WRITTEN)
    assert adapter.dump_python(text, mode="json") == WRITTEN
    again = adapter.validate_json(adapter.dump_json(text))
    assert (type(again), again, hash(again)) == (Text, text, hash(text))


def test_case_and_stray_spaces_make_no_difference():
    typed = {
        " When": ["Run Away "],
        "IF": {"Is ": " Fire  Proof", "level": "ODD"},
        "unless": {},
        "Then": {"roll": " +2"},
    }
    assert read_text([typed]) == (clause("run_away", {"roll": 2}, if_={"is": ["fire proof"], "level": ["odd"]}),)


@pytest.mark.parametrize(
    ("change", "rule", "place", "allowed"),
    [
        ({"wen": "fight"}, "unknown_clause_key", "[1].wen", "when"),
        ({"then": {"bonsu": 1}}, "unknown_clause_key", "[1].then.bonsu", "bonus"),
        ({"unless": {"race": "elf"}}, "unknown_clause_key", "[1].unless.race", "is"),
        ({"when": None}, "missing", "[1].when", ""),
        ({"when": "tea"}, "not_allowed", "[1].when", "run_away"),
        ({"when": []}, "missing", "[1].when", ""),
        ({"if": {"is": []}}, "missing", "[1].if.is", ""),
        ({"if": "odd"}, "not_an_object", "[1].if", ""),
        ({"then": {}}, "missing", "[1].then", ""),
        ({"then": {"dice": 21}}, "not_allowed", "[1].then.dice", "-20…20"),
        ({"then": {"dice": True}}, "not_allowed", "[1].then.dice", "-20…20"),
        ({"then": {"levels": 1.5}}, "not_allowed", "[1].then.levels", "-20…20, die, -die, lowest"),
        ({"then": {"lose": "hat"}}, "not_allowed", "[1].then.lose", "headgear"),
        ({"then": {"dice": 1, "Dice": 2}}, "given_twice", "[1].then.dice", ""),
        ({"then": {"remind": "x" * 201}}, "too_many", "[1].then.remind", "200"),
        ({"pay": {"gold": -1}}, "not_allowed", "[1].pay.gold", "0…10000"),
    ],
)
def test_a_malformed_clause_is_refused_with_its_place_and_rule(change, rule, place, allowed):
    with pytest.raises(TextFault) as fault:
        read_text([GOOD, GOOD | change])
    assert (fault.value.rule, fault.value.place) == (rule, place)
    assert allowed in fault.value.allowed


@pytest.mark.parametrize(
    ("written", "rule"), [([GOOD] * (MAX_CLAUSES + 1), "too_many"), ("+1", "not_a_list"), ([7], "not_an_object")]
)
def test_a_text_is_a_short_list_of_clauses(written, rule):
    with pytest.raises(TextFault) as fault:
        read_text(written)
    assert fault.value.rule == rule


def test_a_clause_that_can_never_do_what_it_says_is_idle():
    text = Text([clause("always", {"gold": 100}), clause("fight", {"bonus": 1}), clause("search", {"bonus": 1})])
    assert text.idle == {0, 2}
