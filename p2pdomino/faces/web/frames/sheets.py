"""What can be opened over the table. Only the sheet that is open is drawn."""

from collections.abc import Callable

from p2pdomino.client import intents
from p2pdomino.client.acts import Act
from p2pdomino.client.narration import evening, memory, results, table
from p2pdomino.client.narration import web as say
from p2pdomino.client.narration.review import NO_LESSON_NOW
from p2pdomino.client.practice import notes as lessons
from p2pdomino.client.practice.lessons import contents
from p2pdomino.client.view_model import ViewModel
from p2pdomino.faces.web.frames import terms
from p2pdomino.faces.web.frames.blocks import Part, Viewer, buttons
from p2pdomino.faces.web.requests import NextAddress
from p2pdomino.i18n import Phrase, phrase, sentences
from p2pdomino.i18n.languages import LANGUAGES
from p2pdomino.node.table_state import TableState

ROUND, TOTAL = phrase("Round", context="column"), phrase("Total", context="column")
LOWEST, HIGHEST = phrase("The lowest total wins."), phrase("The highest total wins.")


def sheet(scene: ViewModel, viewer: Viewer) -> Part | None:
    name = viewer.look.sheet
    if name not in SHEETS:
        return None
    title, blocks = SHEETS[name]
    return {"name": name, "title": viewer.say(title), "blocks": blocks(scene, viewer)}


def languages(viewer: Viewer) -> Part:
    chosen = viewer.translator.language
    options = (({"label": name, "language": code}, code == chosen) for code, name in LANGUAGES.items())
    return viewer.choice(phrase("Language"), options)


def trust(scene: TableState, viewer: Viewer) -> Phrase:
    if viewer.role == "guest":
        return sentences(say.TRUST, None if scene.sealed else table.promise(False))
    return sentences(table.promise(scene.sealed), None if viewer.links.only_here else say.PHONES_TRUST)


def invite_button(viewer: Viewer) -> list[Part]:
    return [] if viewer.links.only_here else [viewer.opener(say.INVITE, "invite")]


def lessons_button(scene: ViewModel, viewer: Viewer) -> list[Part]:
    may_learn = not scene.live.under_way and viewer.role != "shared"
    return [viewer.opener(lessons.TITLE, "lessons")] if may_learn else []


def _lessons(scene: ViewModel, viewer: Viewer) -> list[Part]:
    if scene.live.under_way:
        return viewer.texts(NO_LESSON_NOW)
    return buttons(viewer.offer(Act(title, about, intents.Learn(game))) for game, title, about in contents())


def _menu(scene: ViewModel, viewer: Viewer) -> list[Part]:
    names = ["rules", "scores", *["memory"] * bool(scene.live.hints and scene.table.view)]
    names += ["people"] * (viewer.role != "shared" and any(act.personal for act in scene.acts))
    sheets = [viewer.opener(SHEETS[name][0], name) for name in names]
    openers = buttons([*sheets, *lessons_button(scene, viewer), *invite_button(viewer)])
    if viewer.role == "shared":
        return [*openers, languages(viewer)]
    leave = viewer.act(phrase("Leave the table"), intents.LeaveTable(), scene.leaving)
    has_seat = viewer.role == "guest" and scene.live.seat is not None
    moving = [viewer.opener(say.MOVE_SEAT, "move")] if has_seat else []
    return [
        *openers,
        *viewer.texts(scene.remark, tone="warn"),
        *buttons(viewer.offer(act) for act in scene.acts if act.urgent or not act.personal),
        languages(viewer),
        *buttons([*moving, leave]),
        *viewer.texts(
            phrase(
                "Tap a tile and then a lit end, or drag the tile there. Pinch the table to zoom. With a"
                " keyboard, the"
                " arrow keys pick and Enter plays."
            ),
            tone="dim",
        ),
    ]


def _move(scene: ViewModel, viewer: Viewer) -> list[Part]:
    link = viewer.moving_link
    return (
        [
            *viewer.texts(
                phrase("Whoever opens this gets your seat and sees your tiles. It is no invitation."),
                tone="warn",
            ),
            viewer.code(
                link,
                phrase(
                    "Scan it with your other device, or open it in another browser. It works once, for ten"
                    " minutes."
                ),
            ),
        ]
        if link
        else []
    )


def _people(scene: ViewModel, viewer: Viewer) -> list[Part]:
    acts = (act for act in scene.acts if (act.personal or act.urgent) and viewer.role != "shared")
    return [
        *viewer.texts(scene.remark, tone="warn"),
        *viewer.texts(evening.onlookers(scene.live)),
        *buttons(map(viewer.offer, acts)),
    ]


def _memory(scene: ViewModel, viewer: Viewer) -> list[Part]:
    if not (scene.live.hints and (view := scene.table.view)):
        return viewer.texts(table.hint_term(scene.live.hints))
    sections = memory.remembered(view, scene.perspective)
    return [block for title, lines in sections for block in (viewer.heading(title), *viewer.texts(*lines))]


def _rules(scene: ViewModel, viewer: Viewer) -> list[Part]:
    *rules, _promise = table.rules_in_force(scene.table)
    title = viewer.heading(scene.table.rules.title_phrase)
    return [title, *viewer.texts(*rules), *viewer.texts(trust(scene.table, viewer), tone="dim")]


def _scores(scene: ViewModel, viewer: Viewer) -> list[Part]:
    shown = scene.table
    teams = _teams(shown)
    rounds = [[each.number, *(each.result.scores[team[0]] for team in teams)] for each in shown.outcomes]
    totals = [shown.outcomes[-1].totals[team[0]] if shown.outcomes else 0 for team in teams]
    head = [ROUND, *(results.side(team, scene.perspective) for team in teams)]
    return [
        viewer.grid(head, [*rounds, [TOTAL, *totals]]) | {"summed": True},
        *viewer.texts(LOWEST if shown.rules.lowest_wins else HIGHEST, results.voids(shown.voids), tone="dim"),
        *viewer.texts(results.sitters(shown), scene.tally, tone="dim"),
    ]


def standings(scene: ViewModel, viewer: Viewer) -> list[Part]:
    """Each side's points now, the leader first."""
    shown, view = scene.table, scene.table.view
    totals = shown.outcomes[-1].totals if shown.outcomes else (0,) * len(shown.players)
    if view and scene.page == "playing":
        totals = tuple(table.points(view, seat) for seat in range(view.players))
    teams = sorted(_teams(shown), key=lambda team: totals[team[0]], reverse=not shown.rules.lowest_wins)
    return [
        viewer.grid(["", TOTAL], ([results.side(team, scene.perspective), totals[team[0]]] for team in teams))
    ]


def _teams(scene: TableState) -> list[tuple[int, ...]]:
    seats = len(scene.players)
    return list(scene.rules.teams(seats)) if seats in scene.rules.players else [(n,) for n in range(seats)]


def _talk(scene: ViewModel, viewer: Viewer) -> list[Part]:
    return [{"kind": "talk", "lines": [[name, viewer.tell(text)] for name, text in scene.talk]}]


def invite(scene: ViewModel, viewer: Viewer) -> list[Part]:
    links, own = viewer.links, viewer.role == "own"
    return [
        viewer.code(links.guests, say.SCAN),
        *viewer.texts(say.SHARED_LINK.format(url=links.shared), *scene.invitations[:1], tone="dim"),
        *viewer.texts(say.advice(links) if own else None, tone="dim"),
        *buttons([viewer.act(phrase("Try another address"), NextAddress())] * (own and len(links.hosts) > 1)),
    ]


SHEETS: dict[str, tuple[Phrase, Callable[[ViewModel, Viewer], list[Part]]]] = {
    "menu": (say.MENU, _menu),
    "people": (evening.PEOPLE[0], _people),
    "rules": (say.RULES, _rules),
    "scores": (say.SCORES, _scores),
    "talk": (say.TALK, _talk),
    "memory": (memory.TITLE, _memory),
    "terms": (say.HOUSE_RULES, terms.sheet),
    "lessons": (lessons.TITLE, _lessons),
    "invite": (say.INVITE, invite),
    "move": (say.MOVE_SEAT, _move),
}
