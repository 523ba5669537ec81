"""protocol.md, taken apart so that tests can hold it against the code."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
TEXT = (ROOT / "protocol.md").read_text(encoding="utf-8")


def section(heading, text=TEXT):
    """From a heading to the next one of any level."""
    return re.search(rf"^#+ {re.escape(heading)}\n(.*?)(?=^#|\Z)", text, re.M | re.S)[1]


def rows(text):
    """The cells of every table in the text, without the headings."""
    bodies = re.findall(r"^\|---.*\n((?:\|.*\n)+)", text, re.M)
    return [[cell.strip() for cell in line.split("|")[1:-1]] for body in bodies for line in body.splitlines()]


def quoted(text):
    return re.findall(r"`([^`]+)`", text)


def first_column(heading):
    return {name for row in rows(section(heading)) for name in quoted(row[0])}


def blocks(kind):
    return re.findall(rf"^```{kind}\n(.*?)^```", TEXT, re.M | re.S)


def vectors():
    """Each test vector's name, and its value as written."""
    lines = re.sub(r"\n +", " ", "".join(blocks("vectors"))).splitlines()
    pairs = [[side.strip() for side in line.split(" = ")] for line in lines if line]
    assert len(dict(pairs)) == len(pairs)
    return dict(pairs)
