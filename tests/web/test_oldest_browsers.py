"""No script, style or template uses what iOS 15.4, Chrome 105 or Firefox 121 lacks. The facts are MDN's."""

import re
from pathlib import Path

import pytest

WEB = Path(__file__).parents[2] / "web"

CSS = {
    r"@container|\bcontainer(-type|-name)?\s*:|\dcq(w|h|i|b|min|max)\b": "container-type: size",
    r"\bsubgrid\b": "grid-template-rows: subgrid",
    r"\b(color-mix|light-dark|contrast-color|oklch|oklab|lab|lch|color)\(|\(\s*from\s": "color: color-mix(in srgb)",
    r"&|\{[^{}]*;[^{}]*\{": "a { color: red; b { color: blue } }",
    r"@media[^{]*[<>]": "@media (width >= 40rem) {",
    r"@(property|scope|starting-style|position-try|view-transition|counter-style)\b": "@property --a",
    r"\d[dsl]v(h|w|i|b|min|max)\b": "height: 100dvh",
    r"\d(r?lh|cap|rcap|rch|rex|ric)\b": "height: 2lh",
    r"overflow(-[a-z]+)?\s*:\s*clip|overflow-(block|inline)": "overflow: clip",
    r":(modal|open|popover-open|user-valid|user-invalid|dir|state)\b(?![-\w])|::details-content": "dialog:modal",
    r"\b(anchor-name|position-anchor|position-area|field-sizing|interpolate-size|transition-behavior|offset-path"
    r"|content-visibility|animation-timeline|view-transition-name|text-box|text-align-last|zoom)\s*:": "zoom: 2",
    r"(?<![-\w])(round|mod|rem|abs|sign|pow|sqrt|hypot|exp|log|sin|cos|tan|linear|anchor|if)\(": "top: round(1px, 2px)",
    r"(justify|align|place)-[a-z]+\s*:\s*safe\b": "align-items: safe center",
    r"\bdisplay\s*:\s*(block|inline) (flex|grid|flow)": "display: block flex",
}
"""What is barred, with an example that each pattern must find."""
PREFIXED = ("user-select", "backdrop-filter", "hyphens", "line-clamp", "text-size-adjust", "box-decoration-break")
SCRIPTS = {
    r"AbortSignal\.(timeout|any)": "AbortSignal.timeout(5)",
    r"\.(toSorted|toReversed|toSpliced|with|groupBy|fromAsync|withResolvers|isWellFormed|canParse)\(": "a.toSorted()",
    r"\.(union|intersection|difference|symmetricDifference|isSubsetOf|isSupersetOf|isDisjointFrom)\(": "a.union(b)",
    r"\.(keys|values|entries)\(\)\.(map|filter|find|some|every|reduce|forEach|toArray|take)\(": "a.keys().map(f)",
    r"\.(requestSubmit|showPicker|checkVisibility|showPopover|startViewTransition|setHTMLUnsafe)\(": "a.showPicker()",
    r"\b(OffscreenCanvas|CompressionStream|requestIdleCallback|adoptedStyleSheets|scrollend)\b": "OffscreenCanvas",
    r"\.inert\b|userActivation\.|\.vibrate\(": "navigator.vibrate(80)",
    r"\(\?<[=!]|\bstatic\s*\{|\bwith\s*\{\s*type": "/(?<=a)b/",
    r"(?m)^(?:(?!\s|//|/\*)(?:(?!async).)*\b)?await\b": "await import('./a.js')",
    r"randomUUID\(|crypto\.subtle|navigator\.(clipboard|mediaDevices|serviceWorker|locks|share)": "crypto.subtle",
}
"""Safari's top-level await is faulty. The last are missing over plain HTTP, in every browser."""
MARKUP = {r"<search\b|\s(popover|popovertarget|inert|commandfor)[\s=>]|importmap|<details[^>]*\sname=": "<p inert>"}
LATER_THAN_ES5 = r"=>|`|\b(let|const|class|import|async)\s|\?\.|\?\?|\.\.\."


def without_comments(path):
    return re.sub(r"/\*.*?\*/|\{#.*?#\}|(?<!\S)// [^\n]*", "", path.read_text(encoding="utf-8"), flags=re.S)


def unguarded(css):
    """What is inside @supports may be new: the rules outside it are the fallback."""
    return re.sub(r"@supports[^{]*\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}", "", css)


@pytest.mark.parametrize(("patterns", "suffix"), [(CSS, ".css"), (SCRIPTS, ".js"), (MARKUP, ".html")])
def test_nothing_newer_is_used(patterns, suffix):
    assert [example for pattern, example in patterns.items() if not re.search(pattern, example)] == []
    texts = {path.name: unguarded(without_comments(path)) for path in WEB.rglob(f"*{suffix}")}
    assert len(texts) > 3
    found = [(name, use[0]) for name, text in texts.items() for each in patterns for use in re.finditer(each, text)]
    assert found == []


def test_what_safari_knows_only_with_its_prefix_has_it():
    for path in WEB.rglob("*.css"):
        for rule in re.findall(r"\{[^{}]*\}", without_comments(path)):
            bare = [name for name in PREFIXED if re.search(rf"[{{;\s]{name}\s*:", rule)]
            assert [name for name in bare if f"-webkit-{name}" not in rule] == [], f"{path.name}: {rule}"


def test_any_browser_can_read_the_script_that_says_it_is_too_old():
    assert re.findall(LATER_THAN_ES5, without_comments(WEB / "static" / "start.js")) == []
