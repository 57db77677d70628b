"""Making the open form or sentence say what is printed on a component, by the fewest taps that a player would see."""

import json

from companion.rules.model.clauses import Clause
from companion.rules.model.facts import ARROW

SECTIONS = ("if", "unless", "pay", "then")


def fill_in(finger, facts):
    """Every fact that the form has chips or ticks for. Those at its foot are left for `confirm`."""
    controls = finger.look()
    for name, value in facts.items():
        fields = [each for each in controls if each.name == f"facts.{name}" and each.type in ("radio", "checkbox")]
        now = next((each for each in fields if each.is_checked), None)
        right = next((each for each in fields if each.value == json.dumps(value)), None)
        is_plain = not now and (value in (0, "none", "anyone", "normal") or (name, value) == ("levels", 1))
        if right != now and not is_plain:
            finger.tap(right or now)
            controls = finger.look()


def confirm(finger, facts):
    """By the value that is printed at the card's foot, if the form ends with that."""
    endings = [each for each in finger.look() if each.type == "submit" and "main" in each.css]
    if right := [e for e in endings if not e.name or e.value == json.dumps(facts[e.name.removeprefix("facts.")])]:
        return finger.tap(right[0])
    name = endings[0].name
    finger.type(lambda each: each.name == name and each.type == "text", str(facts[name.removeprefix("facts.")]))
    finger.tap(lambda each: "later" in each.css)


def mark_arrows(finger, arrows):
    """On a tile's picture. A colour that is misjudged costs a second tap."""

    def sides():
        ticks = (each for each in finger.look() if each.name.startswith("facts.arrow_") and each.is_checked)
        return {each.name.removeprefix("facts.arrow_"): json.loads(each.value) for each in ticks}

    finger.device.page.evaluate("import('/static/tile.js').then(() => {})")  # It comes sooner than a real finger.
    for arrow in arrows:
        if sides().get(arrow.colour) != arrow.side:
            with finger.device.page.expect_response(lambda response: "/api/arrow" in response.url) as answer:
                finger.tap(lambda each: each.type == "picture", (arrow.x, arrow.y))
            finger.device["dialog .recolour"].wait_for()
            if answer.value.json()["colour"] != arrow.colour:
                finger.tap(lambda each, colour=arrow.colour: each.mark == colour and each.type == "button")
    fill_in(finger, {fact.name: "none" for fact in ARROW.values()} | {f"arrow_{a.colour}": a.side for a in arrows})


def _blanks(clause):
    whole = clause.model_dump(mode="json")
    blanks = {(section, key): value for section in SECTIONS for key, value in (whole.get(section) or {}).items()}
    return blanks | {("", key): value for key, value in whole.items() if key not in SECTIONS}


def _distance(clause, goal):
    """Roughly, in taps."""
    has, wants = _blanks(clause), _blanks(goal)
    return sum(
        (6 if key == ("", "when") else 1) if key in has and key in wants else 2 + (key in wants)
        for key in has.keys() | wants.keys()
        if has.get(key) != wants.get(key)
    )


def _leads_to(control, key="clause"):
    return control.act == "amend" and key in control.query and Clause.model_validate_json(control.query[key])


def _edit(finger, clause, goal):
    while clause != goal:
        nearer = [(each, to) for each in finger.look() if (to := _leads_to(each)) and to != clause]
        control, to = min(nearer, key=lambda pair: _distance(pair[1], goal), default=(None, clause))
        if _distance(to, goal) < _distance(clause, goal):
            clause = to
            finger.tap(control)
            continue
        has, wants = _blanks(clause), _blanks(goal)
        section, key = next(key for key in (*wants, *has) if has.get(key) != wants.get(key))
        step = {"blank": f"{section}.{key}.0"} if (section, key) in has else {"adding": section}
        finger.tap(lambda each, step=step: step.items() <= each.query.items() and each.css != "")
        options = [(each, to) for each in finger.look() if (to := _leads_to(each))]
        control, to = min(options, key=lambda pair: _distance(pair[1], goal))
        assert _distance(to, goal) < _distance(clause, goal), f"no way from {clause} to {goal}"
        clause = to
        finger.tap(control)
    finger.tap(lambda each: "main" in each.css and (each.says(type="teach") or "text" in each.query))


def teach(finger, wanted, unwanted=()):
    """Change each unwanted clause into a wanted one or remove it, and start the rest from the nearest sentence."""
    for wrong in unwanted:
        finger.tap(lambda each, wrong=wrong: _leads_to(each, "was") == wrong)
        goal = min(wanted, key=lambda goal, wrong=wrong: _distance(wrong, goal), default=None)
        if goal and _distance(wrong, goal) <= 3:
            wanted = [each for each in wanted if each != goal]
            _edit(finger, wrong, goal)
        else:
            finger.tap(lambda each: "danger" in each.css and (each.says(type="teach") or "text" in each.query))
    for goal in wanted:
        offers = [(each, to) for each in finger.look() if (to := _leads_to(each)) and "was" not in each.query]
        control, start = min(offers, key=lambda pair, goal=goal: pair[0].cost + _distance(pair[1], goal))
        finger.tap(control)
        _edit(finger, start, goal)
