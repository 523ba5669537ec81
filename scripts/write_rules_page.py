"""Write docs/rules.md. The games come from the engine's own descriptions, and the rest from rules_page.md.

Usage: python scripts/write_rules_page.py
"""

from pathlib import Path

from p2pdomino.rules import GAMES, Rules, describe, house_rules
from p2pdomino.rules.house import spelt

FRAME = Path(__file__).with_name("rules_page.md")
PAGE = Path(__file__).parent.parent / "docs" / "rules.md"


def escaped(text: str) -> str:
    return text.replace("*", r"\*")


def row(rules: Rules) -> str:
    players = "-".join(map(str, sorted({rules.players[0], rules.players[-1]})))
    link = f"[`{rules.game}`](#{rules.title.lower().replace(' ', '-')})"
    return f"| {link} | {players} | {len(rules.tiles)} | {rules.pitch} |"


def section(rules: Rules) -> str:
    lines = [f"### {rules.title}", ""]
    lines += [f"{number}. {escaped(str(text))}" for number, text in enumerate(describe(rules), start=1)]
    lines += ["", "| House rule | Default | Takes | Meaning |", "|---|---|---|---|"]
    lines += [
        f"| `{rule.name}` | {spelt(rule.default)} | {rule.takes} | {rule.help} |"
        for rule in house_rules(rules)
    ]
    return "\n".join(lines)


def page() -> str:
    games = [Rules.named(game) for game in GAMES]
    frame = FRAME.read_text(encoding="utf-8")
    return frame.replace("{{rows}}", "\n".join(map(row, games))).replace(
        "{{games}}", "\n\n".join(map(section, games))
    )


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
