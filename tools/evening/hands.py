"""Telling the companion which component was drawn or played: by the lists and forms, or by showing it."""

import json
from contextlib import suppress

from companion.rules.model.box import fold
from companion.rules.model.facts import trait_subject
from companion.table.filling import fill
from tools.evening.box import BAD_STUFF
from tools.evening.camera import Unseen, drawn
from tools.evening.forms import confirm, fill_in, mark_arrows, teach

PLAIN_BAD_STUFF = {meaning: kind for kind, (_, meaning) in BAD_STUFF.items()}
CAUSES = {
    "room": "rooms", "monster": "monsters", "item": "Items", "curse": "curses", "race": "races and classes",
    "class": "races and classes", "one_shot": "cards in fights", "enhancer": "cards in fights",
}  # fmt: skip


class Hands:
    """`subjects` has the entry of each component that the box has met. Nobody types a name that they need not."""

    def __init__(self, finger, table, subjects, tray=None):
        self.finger, self.table, self.subjects, self.tray = finger, table, subjects, tray

    @property
    def view(self):
        self.finger.look()
        return self.table.view

    def subject_of(self, component):
        if component.is_trait:
            return trait_subject(self.view.mode, component.name.lower())
        return self.subjects.get(component)

    def bring(self, component, **target):
        """`target` has the fields of a card that is played."""
        before = dict(self.view.box.serials)
        with self.finger.because(CAUSES[component.kind]):
            if self.tray:
                self._show(component, target)
            elif component.kind in ("room", "monster"):
                self._draw(component)
            else:
                self._play(component, target)
        if (latest := self.view.box.serials.get(component.listed)) != before.get(component.listed):
            self.subjects[component] = f"{component.listed}-{latest}"

    def describe(self, component):
        """On the form that has opened by itself."""
        facts = component.entry(self.view.mode)
        with self.finger.because(f"forms of {CAUSES[component.kind]}"):
            self._teach_text(component)
            fill_in(self.finger, facts)
            confirm(self.finger, facts)

    def _teach_text(self, component):
        """Plain Bad Stuff is left until someone is caught."""
        with self.finger.because("teaching text"):
            teach(self.finger, [each for each in component.clauses if each not in PLAIN_BAD_STUFF])

    def _draw(self, component):
        finger, subject = self.finger, self.subjects.get(component)
        if self.view.mode == "cards":
            self._kick_open_the_door(component)
        elif subject:
            finger.pick(lambda each: each.says(type="pick", subject=subject))
        elif component.kind == "room":
            finger.tap(lambda each: each.type == "submit")
        else:
            level = component.facts["level"]
            finger.tries(lambda each: each.name == "_shelf" and each.value == f"1.{level}.")
            finger.tap(lambda each: each.says(facts={"level": level}))

    def _kick_open_the_door(self, monster):
        """One without text is only a Level, even if the box knows it: that is a tap less than finding it."""
        finger, subject = self.finger, monster.has_text and self.subjects.get(monster)
        wanted = {"subject": subject} if subject else {"facts": {"level": monster.facts["level"]}}

        def names_it(control):
            return wanted.items() <= control.sends.get("commands", [control.sends])[-1].items()

        for before in ({"type": "end_turn"}, {"monster": True}):
            if not finger.find(names_it):
                finger.tries(lambda each, before=before: each.says(**before))
        finger.pick(names_it)
        if monster.has_text and not subject:
            with finger.because("teaching text"):
                finger.tap(lambda each: each.open.startswith("monster?"))
                self._teach_text(monster)
                finger.close_panels()

    def _play(self, card, target):
        finger, subject = self.finger, self.subject_of(card)
        if card.kind == "one_shot":

            def plays_it(control):
                return control.says(type="play_card", amount=card.facts["bonus"], **target)

            if not finger.tries(plays_it):
                finger.tap(lambda each: each.opens("play", **target))
                finger.tap(plays_it)
            return
        if card.kind == "enhancer":
            finger.tap(lambda each: each.opens("monster", **target))
            finger.tap(lambda each: each.says(type="enhance", level=card.facts["bonus"]))
            finger.close_panels()
            return
        if not finger.tries(lambda each: each.opens("play", **target)):
            finger.tap(lambda each: each.opens("play"))
        described = {"facts": {"text": card.entry(self.view.mode)["text"]}}

        def is_it(control):
            sent = control.sends or json.loads(control.query.get("card", "{}"))
            return sent.get("subject", 0) == subject or (card.kind == "curse" and described.items() <= sent.items())

        if finger.find(is_it):
            finger.pick(is_it)
        elif card.kind == "item":
            finger.tap(lambda each: each.open.startswith("list_item"))
            fill_in(finger, card.facts)
            confirm(finger, card.facts)
        else:
            finger.tap(lambda each: each.open.startswith("describe"))
            self._teach_text(card)
        if finger.look() and (finger.panel.startswith("describe") or "card=" in finger.panel):
            finger.tries(lambda each: each.says(**target))
        finger.close_panels()

    def _show(self, component, target):
        finger, subject = self.finger, self.subject_of(component)
        draft = self._lay(component)
        if draft and draft.subject and draft.subject != subject:
            with finger.because("mending readings"):
                if draft.is_sure:
                    finger.tap(lambda each: each.open.startswith("shown"))
                finger.tap(lambda each: each.says(type="doubt_draft"))
        if draft:
            self._confirm(component, draft, target)

    def _lay(self, component):
        """One that was missed is laid anew, which is counted as a tap."""
        for _ in range(3):
            with suppress(Unseen):
                return self.tray.show(component)
            self.finger.taps["laying again"] += 1
        return self.tray.show(component)

    def _confirm(self, component, draft, target):
        finger = self.finger
        finger.look()
        if finger.panel.startswith("draft"):
            self._check(component, draft)
        ways = [each for each in finger.look() if each.says(draft=draft.id) and each.sends.get("play", True)]
        ways = [each for each in ways if each.sends.get("type") in (None, "confirm_draft")]

        def is_right(control):
            return control.says(draft=draft.id, **target) and control.sends.get("type") in (None, "confirm_draft")

        if not any(map(is_right, ways)) and not (len(ways) == 1 and not ways[0].sends.keys() & target.keys()):
            finger.tap(lambda each: each.open.startswith("shown"))
            finger.tap(is_right)
        else:
            finger.tap(next(filter(is_right, ways), ways[0]))

    def _check(self, component, draft):
        """Mend what was misread, and add what is never read."""
        finger, view = self.finger, self.view
        draft = view.drafts.need(draft.id)
        read = fill(draft, view.box, view.mode)
        with finger.because("mending readings"):
            if read.kind != component.kind:
                finger.tap(lambda each: each.query == {"kind": component.kind})
                read = fill(draft, view.box, view.mode, component.kind)
            if component.is_trait and read.subject == self.subject_of(component):
                return
            if fold(read.values.get("name", "")) != fold(component.name):
                finger.type(lambda each: each.name == "facts.name", component.name)
        facts = component.entry(view.mode)
        if component.kind == "room":
            with finger.because("arrows and icons"):
                mark_arrows(finger, drawn(component)[1])
                fill_in(finger, {name: value for name, value in facts.items() if name.startswith("icon")})
        said, meant = list(read.values.get("text", ())), component.clauses
        for meaning in meant:
            who, bonus = meaning.if_ and meaning.if_.is_, meaning.then.monster_bonus
            if who and bonus and read.values.get(f"bonus_{who[0]}") == bonus:
                said.append(meaning)
                facts[f"bonus_{who[0]}"] = bonus
        with finger.because("teaching text"):
            teach(finger, [each for each in meant if each not in said], [each for each in said if each not in meant])
        with finger.because("mending readings"):
            fill_in(finger, facts)
