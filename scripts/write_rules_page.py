"""Write docs/rules.md. The games come from the engine's own descriptions, and the rest from rules_page.md.

Usage: python scripts/write_rules_page.py
"""

from pathlib import Path

from p2pdomino.rules import GAMES, GROUPS, Rules, caveat, describe, house_rules, variations
from p2pdomino.rules.house import spelt

FRAME = Path(__file__).with_name("rules_page.md")
PAGE = Path(__file__).parent.parent / "docs" / "rules.md"
NOTES = {
    "spinner": "The rule sheet's scoring can also be read as making every double count 20, in place of its"
    " pips. That reading is `double_penalty = 20`."
}


def escaped(text: str) -> str:
    return text.replace("*", r"\*")


def row(group: object, rules: Rules) -> str:
    players = "-".join(map(str, sorted({rules.players[0], rules.players[-1]})))
    link = f"[`{rules.game}`](#{rules.title.lower().replace(' ', '-')})"
    return f"| {group} | {link} | {players} | {len(rules.tiles)} | {rules.pitch} |"


def section(rules: Rules) -> str:
    lines = [f"### {rules.title}", ""]
    lines += [str(note), ""] if (note := caveat(rules)) else []
    lines += [f"{number}. {escaped(str(text))}" for number, text in enumerate(describe(rules), start=1)]
    lines += ["", "| House rule | Default | Takes | Meaning |", "|---|---|---|---|"]
    lines += [
        f"| `{rule.name}` | {spelt(rule.default)} | {rule.takes(spelt)} | {rule.help} |"
        for rule in house_rules(rules)
    ]
    lines += [""]
    lines += [
        f"- `{each.rule.name} = {spelt(each.value)}`. {escaped(str(each.phrase))}"
        for each in variations(rules)
    ]
    return "\n".join(lines + (["", NOTES[rules.game]] if rules.game in NOTES else []))


def page() -> str:
    games = [Rules.named(game) for game in GAMES]
    rows = [
        row("" if place else group, Rules.named(game))
        for group, names in GROUPS.items()
        for place, game in enumerate(names)
    ]
    frame = FRAME.read_text(encoding="utf-8")
    return frame.replace("{{rows}}", "\n".join(rows)).replace("{{games}}", "\n\n".join(map(section, games)))


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
