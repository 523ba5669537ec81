"""What lies on the table when nobody is playing: the lobby, a result, or a word on the wait."""

from p2pdomino.phrases import joined, lessons, phrase, sentences, template
from p2pdomino.practice.lessons import FIRST_GAME
from p2pdomino.table.scene import Scene
from p2pdomino.visit import intents
from p2pdomino.visit.acts import Act
from p2pdomino.visit.scene import VisitScene
from p2pdomino.web.frames import review, sheets, terms
from p2pdomino.web.frames.blocks import Part, Viewer, buttons, colour, halves
from p2pdomino.wire import commands
from p2pdomino.words import evening, prompts, results, table
from p2pdomino.words import web as say


def card(scene: VisitScene, viewer: Viewer) -> list[Part]:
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


def aside(scene: VisitScene, viewer: Viewer) -> list[Part]:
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


def _lobby(scene: VisitScene, viewer: Viewer) -> list[Part]:
    shown = scene.table
    rows = [_person(shown, seat, viewer) for seat in range(max(len(shown.players), min(shown.rules.players)))]
    may_add = shown.runs and len(shown.players) < max(shown.rules.players)
    acts = [viewer.act(say.ADD_BOT, commands.AddBot())] * may_add
    acts += [viewer.opener(say.HOUSE_RULES, "terms")] * shown.runs
    acts += [viewer.opener(evening.PEOPLE[0], "people")] * any(act.personal for act in scene.acts)
    acts += [
        viewer.opener(say.RULES, "rules"),
        *sheets.lessons_button(scene, viewer),
        *sheets.invite_button(viewer),
    ]
    changed = [
        template("{rule} (changed)")(rule=line) for line, differs in table.house_lines(shown) if differs
    ]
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


def _person(scene: Scene, seat: int, viewer: Viewer) -> Part:
    row: Part = {"colour": colour(scene, seat), "acts": [], "level": None}
    if seat >= len(scene.players):
        return row | {
            "name": "",
            "about": viewer.label(joined(filter(None, (say.FREE_SEAT, table.team_of(scene, seat))))),
        }
    player = scene.players[seat]
    name = player.name
    if scene.runs and seat:
        row["acts"].append(viewer.act(say.MOVE_UP(name=name), commands.Swap(seat, seat - 1)) | {"icon": "up"})
    if scene.runs and seat != scene.seat and not player.hosting:
        row["acts"].append(viewer.act(say.REMOVE(name=name), commands.Remove(seat, name)) | {"icon": "close"})
    if scene.runs and player.bot:
        levels = (
            (viewer.act(table.level_name(level), commands.SetBot(seat, level)), level == player.bot)
            for level in dict.fromkeys((*intents.OFFERED_LEVELS, player.bot))
        )
        row["level"] = viewer.choice(say.LEVEL_OF(name=name), levels)
    return row | {"name": name, "about": viewer.say(table.about_seat(scene, seat, viewer.now))}


def _result(scene: VisitScene, viewer: Viewer) -> list[Part]:
    shown, voice, rules = scene.table, scene.voice, scene.table.rules
    blocks: list[Part] = []
    if over := shown.stage == "over":
        won = bool(shown.winners) and shown.seat in (None, *shown.winners)
        blocks.append(
            {
                "kind": "banner",
                "text": viewer.say(results.match_headline(shown, voice)),
                "won": won,
            }
        )
    if not shown.outcomes:
        return [*blocks, *viewer.texts(scene.tally if over else None, tone="warn")]
    outcome = shown.outcomes[-1]
    result, voice = outcome.result, voice.in_round(outcome)
    sides = [
        {
            "name": viewer.say(results.side(team, voice)),
            "called": voice.names[team[0]],
            "colour": colour(shown, team[0]),
            "won": team[0] in (shown.winners if over else result.winners),
            "hands": [[halves(tile) for tile in result.hands[seat]] for seat in team],
            "label": viewer.say(results.standing(outcome, team, rules, voice)),
            "score": f"{result.scores[team[0]]:+}" if result.scores[team[0]] else "0",
            "total": outcome.totals[team[0]],
        }
        for team in results.sides(outcome, rules)
    ]
    told = sentences(results.round_result(outcome, voice, rules), results.streak(shown.outcomes))
    return [
        *blocks,
        *(
            viewer.texts(told, tone="lead")
            if over
            else [viewer.heading(told) | {"won": voice.you in result.winners}]
        ),
        {"kind": "sides", "sides": sides, "head": [viewer.say(sheets.ROUND), viewer.say(sheets.TOTAL)]},
        *viewer.texts(
            *results.sums(outcome, rules, voice), sheets.LOWEST if rules.lowest_wins else None, tone="dim"
        ),
        *viewer.texts(None if shown.practice else results.verdict(outcome, voice), tone="good"),
        *viewer.texts(results.voids(shown.voids), scene.tally if over else None, tone="warn"),
    ]
