"""What lies on the table when nobody is playing: the lobby, a result, or a word on the wait."""

from p2pdomino.client import intents
from p2pdomino.client.acts import Act
from p2pdomino.client.narration import evening, prompts, results, table
from p2pdomino.client.narration import web as say
from p2pdomino.client.practice import notes as lessons
from p2pdomino.client.practice.lessons import FIRST_GAME
from p2pdomino.client.view_model import ViewModel
from p2pdomino.faces.web.frames import review, sheets, terms
from p2pdomino.faces.web.frames.blocks import Part, Viewer, buttons, colour, halves
from p2pdomino.i18n import joined, phrase, sentences
from p2pdomino.node.table_state import TableState
from p2pdomino.wire import commands


def card(scene: ViewModel, viewer: Viewer) -> list[Part]:
    match scene.page:
        case "result" if scene.review:
            return review.summary(scene.review, viewer)
        case "lobby":
            return [*_welcome(viewer), *_lobby(scene, viewer)]
        case "result":
            return _result(scene, viewer)
        case "dealing":
            absent = ((each.name, table.absence(each, viewer.now)) for each in scene.table.players)
            notes = [joined((name, away), ": ") for name, away in absent if away]
            shuffle = {"kind": "shuffle", "text": viewer.say(prompts.DEALING)}
            return [shuffle, *viewer.texts(*notes, results.voids(scene.table.voids), tone="warn")]
        case "stranded":
            return [viewer.heading(phrase("Wait, or carry on here?"))]
    return []


def aside(scene: ViewModel, viewer: Viewer) -> list[Part]:
    """Beside the table, on a screen that others look at."""
    if viewer.role == "own" and scene.page in ("lobby", "stranded") and not viewer.links.only_here:
        return sheets.invite(scene, viewer)
    if viewer.role != "shared":
        return []
    code = viewer.code(viewer.links.guests, say.SCAN)
    return [code] if scene.page == "lobby" else [*sheets.standings(scene, viewer), code]


def _welcome(viewer: Viewer) -> list[Part]:
    """It stands above the lobby, so whoever knows the game just starts."""
    teach = viewer.offer(Act(lessons.TEACH_ME, lessons.BASICS[1], intents.Learn(FIRST_GAME)))
    return [viewer.heading(lessons.NEW), *buttons([teach])] if viewer.is_new else []


def _lobby(scene: ViewModel, viewer: Viewer) -> list[Part]:
    shown = scene.table
    rows = [_person(shown, seat, viewer) for seat in range(max(len(shown.players), min(shown.rules.players)))]
    may_add = shown.runs and len(shown.players) < max(shown.rules.players)
    acts = [viewer.act(phrase("Add a bot"), commands.AddBot())] * may_add
    acts += [viewer.opener(say.HOUSE_RULES, "terms")] * shown.runs
    acts += [viewer.opener(evening.PEOPLE[0], "people")] * any(act.personal for act in scene.acts)
    acts += [
        viewer.opener(say.RULES, "rules"),
        *sheets.lessons_button(scene, viewer),
        *sheets.invite_button(viewer),
    ]
    changed = [phrase("{rule} (changed)", rule=line) for line, differs in table.house_lines(shown) if differs]
    return [
        {"kind": "banner", "text": viewer.say(shown.rules.title_phrase), "won": False},
        *viewer.texts(shown.rules.pitch_phrase, tone="lead"),
        *([terms.games(shown, viewer)] if shown.runs else []),
        *viewer.texts(*changed, scene.tally, tone="warn"),
        {"kind": "people", "people": rows},
        *viewer.texts(evening.onlookers(shown), tone="dim"),
        *buttons(acts if viewer.role != "shared" else ()),
        *viewer.texts(sheets.trust(shown, viewer), tone="dim"),
    ]


def _person(scene: TableState, seat: int, viewer: Viewer) -> Part:
    row: Part = {"colour": colour(scene, seat), "acts": [], "level": None}
    if seat >= len(scene.players):
        return row | {
            "name": "",
            "about": viewer.label(joined(filter(None, (phrase("free seat"), table.team_of(scene, seat))))),
        }
    player = scene.players[seat]
    name = player.name
    if scene.runs and seat:
        row["acts"].append(
            viewer.act(phrase("Move {name} up", name=name), commands.Swap(seat, seat - 1)) | {"icon": "up"}
        )
    if scene.runs and seat != scene.seat and not player.hosting:
        row["acts"].append(
            viewer.act(phrase("Remove {name}", name=name), commands.Remove(seat, name)) | {"icon": "close"}
        )
    if scene.runs and player.bot:
        levels = (
            (viewer.act(table.level_name(level), commands.SetBot(seat, level)), level == player.bot)
            for level in dict.fromkeys((*intents.OFFERED_LEVELS, player.bot))
        )
        row["level"] = viewer.choice(phrase("The level of {name}", name=name), levels)
    return row | {"name": name, "about": viewer.say(table.about_seat(scene, seat, viewer.now))}


def _result(scene: ViewModel, viewer: Viewer) -> list[Part]:
    shown, perspective, rules = scene.table, scene.perspective, scene.table.rules
    blocks: list[Part] = []
    if over := shown.stage == "over":
        won = bool(shown.winners) and shown.seat in (None, *shown.winners)
        blocks.append(
            {
                "kind": "banner",
                "text": viewer.say(results.match_headline(shown, perspective)),
                "won": won,
            }
        )
    if not shown.outcomes:
        return [*blocks, *viewer.texts(scene.tally if over else None, tone="warn")]
    outcome = shown.outcomes[-1]
    result, perspective = outcome.result, perspective.in_round(outcome)
    sides = [
        {
            "name": viewer.say(results.side(team, perspective)),
            "called": perspective.names[team[0]],
            "colour": colour(shown, team[0]),
            "won": team[0] in (shown.winners if over else result.winners),
            "hands": [[halves(tile) for tile in result.hands[seat]] for seat in team],
            "label": viewer.say(results.standing(outcome, team, rules, perspective)),
            "score": f"{result.scores[team[0]]:+}" if result.scores[team[0]] else "0",
            "total": outcome.totals[team[0]],
        }
        for team in results.sides(outcome, rules)
    ]
    told = sentences(results.round_result(outcome, perspective, rules), results.streak(shown.outcomes))
    return [
        *blocks,
        *(
            viewer.texts(told, tone="lead")
            if over
            else [viewer.heading(told) | {"won": perspective.you in result.winners}]
        ),
        {"kind": "sides", "sides": sides, "head": [viewer.say(sheets.ROUND), viewer.say(sheets.TOTAL)]},
        *viewer.texts(
            *results.sums(outcome, rules, perspective),
            sheets.LOWEST if rules.lowest_wins else None,
            tone="dim",
        ),
        *viewer.texts(None if shown.practice else results.verdict(outcome, perspective), tone="good"),
        *viewer.texts(results.voids(shown.voids), scene.tally if over else None, tone="warn"),
    ]
