"""The host's choice of game, house rules and terms. Each option changes the table at once."""

from collections.abc import Iterator

from p2pdomino.client.narration import table, terms
from p2pdomino.client.view_model import ViewModel
from p2pdomino.faces.web.frames.blocks import Part, Viewer
from p2pdomino.i18n import joined, phrase
from p2pdomino.i18n.values import span
from p2pdomino.node.table_state import TableState
from p2pdomino.rules import GROUPS, Rules, house_rules
from p2pdomino.rules.house import spoken
from p2pdomino.wire import commands


def games(scene: TableState, viewer: Viewer) -> Part:
    def options() -> Iterator[tuple[Part, bool]]:
        for heading, names in GROUPS.items():
            for place, name in enumerate(names):
                rules = Rules.named(name)
                act = viewer.act(
                    joined((rules.title_phrase, " (", span(rules.players), ")"), ""), commands.Change(name)
                )
                yield act | {"group": "" if place else viewer.say(heading)}, name == scene.rules.game

    return viewer.choice(phrase("Game"), options())


def sheet(visit: ViewModel, viewer: Viewer) -> list[Part]:
    scene, rules = visit.live, visit.live.rules
    if not (scene.runs and scene.stage == "lobby"):
        return viewer.texts(*(line for line, _ in table.house_lines(scene)))
    house = [
        viewer.choice(
            rule.label,
            (
                (viewer.act(spoken(value), _with(rules.changed(**{rule.name: value}))), value == rule.value)
                for value in rule.choices
            ),
            rule.help,
        )
        for rule in house_rules(rules)
    ]
    deals = (
        (viewer.act(name, commands.Change(sealed=on)), on == scene.sealed) for on, name in terms.DEALS.items()
    )
    hints = (
        (viewer.act(name, commands.Change(hints=on)), on == scene.hints) for on, name in terms.HINTS.items()
    )
    clock = scene.turn_seconds or 0
    clocks = (
        (viewer.act(terms.clock(seconds), commands.Change(turn_seconds=seconds)), seconds == clock)
        for seconds in sorted({*terms.CLOCKS, clock})
    )
    return [
        *viewer.texts(visit.sentence if visit.refused else None, tone="warn"),
        *house,
        viewer.heading(terms.THE_TABLE),
        viewer.choice(terms.DEAL, deals, table.promise(scene.sealed)),
        viewer.choice(terms.CLOCK, clocks, terms.ABOUT_CLOCK),
        viewer.choice(terms.HINT, hints, table.hint_term(scene.hints)),
    ]


def _with(rules: Rules) -> commands.Change:
    return commands.Change(rules.game, rules.house)
