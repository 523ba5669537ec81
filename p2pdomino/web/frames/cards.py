"""What lies on the table when nobody is playing: the lobby, a result, or a word on the wait."""

from p2pdomino.phrases import joined, phrase, template
from p2pdomino.table.scene import Scene
from p2pdomino.visit import intents
from p2pdomino.visit.scene import VisitScene
from p2pdomino.web.frames import sheets
from p2pdomino.web.frames.blocks import Part, Viewer, buttons, colour, halves
from p2pdomino.words import prompts, results, table
from p2pdomino.words import web as say


def card(scene: VisitScene, viewer: Viewer) -> list[Part]:
    match scene.page:
        case "lobby":
            return _lobby(scene, viewer)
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
    if viewer.role == "own" and scene.page == "lobby" and not viewer.links.only_here:
        return sheets.invite(scene, viewer)
    if viewer.role != "shared":
        return []
    code = viewer.code(viewer.links.guests, say.SCAN)
    return [code] if scene.page == "lobby" else [*sheets.standings(scene, viewer), code]


def _lobby(scene: VisitScene, viewer: Viewer) -> list[Part]:
    shown = scene.table
    rows = [_person(shown, seat, viewer) for seat in range(max(len(shown.players), min(shown.rules.players)))]
    may_add = shown.hosting and len(shown.players) < max(shown.rules.players)
    acts = [viewer.act(say.ADD_BOT, intents.SeatBot())] * may_add
    acts += [viewer.opener(say.RULES, "rules"), viewer.opener(say.INVITE, "invite")]
    changed = [
        template("{rule} (changed)")(rule=line) for line, differs in table.house_lines(shown) if differs
    ]
    return [
        {"kind": "banner", "text": viewer.say(shown.rules.title_phrase), "won": False},
        *viewer.texts(shown.rules.pitch_phrase, tone="lead"),
        *viewer.texts(*changed, tone="warn"),
        {"kind": "people", "people": rows},
        *buttons(acts if viewer.role != "shared" else ()),
        *viewer.texts(sheets.trust(shown, viewer), tone="dim"),
    ]


def _person(scene: Scene, seat: int, viewer: Viewer) -> Part:
    row: Part = {"colour": colour(scene.rules, seat), "acts": [], "level": None}
    if seat >= len(scene.players):
        return row | {
            "name": "",
            "about": viewer.label(joined(filter(None, (say.FREE_SEAT, table.team_of(scene, seat))))),
        }
    player = scene.players[seat]
    name = player.name
    about = filter(None, (table.about_seat(scene, seat, viewer.now), say.ASLEEP if player.idle else None))
    if scene.hosting and seat:
        row["acts"].append(
            viewer.act(say.MOVE_UP(name=name), intents.SwapSeats(seat, seat - 1)) | {"icon": "up"}
        )
    if scene.hosting and seat != scene.seat:
        row["acts"].append(viewer.act(say.REMOVE(name=name), intents.RemoveSeat(seat)) | {"icon": "close"})
    if scene.hosting and player.bot:
        levels = (
            (viewer.act(table.level_name(level), intents.SetLevel(seat, level)), level == player.bot)
            for level in dict.fromkeys((*intents.OFFERED_LEVELS, player.bot))
        )
        row["level"] = viewer.choice(say.LEVEL_OF(name=name), levels)
    return row | {"name": name, "about": viewer.say(joined(about))}


def _result(scene: VisitScene, viewer: Viewer) -> list[Part]:
    shown, voice, rules = scene.table, scene.voice, scene.table.rules
    blocks: list[Part] = []
    if over := shown.stage == "over":
        won = bool(shown.winners) and shown.seat in (None, *shown.winners)
        blocks.append(
            {
                "kind": "banner",
                "text": viewer.say(results.match_result(shown.winners, voice, rules)),
                "won": won,
            }
        )
    if not shown.outcomes:
        return blocks
    outcome = shown.outcomes[-1]
    result = outcome.result
    sides = [
        {
            "name": viewer.say(results.side(team, voice)),
            "called": voice.names[team[0]],
            "colour": colour(rules, team[0]),
            "won": team[0] in (shown.winners if over else result.winners),
            "hands": [[halves(tile) for tile in result.hands[seat]] for seat in team],
            "label": viewer.say(results.standing(outcome, team, rules, voice)),
            "score": f"{result.scores[team[0]]:+}" if result.scores[team[0]] else "0",
            "total": outcome.totals[team[0]],
        }
        for team in rules.teams(len(shown.players))
    ]
    told = results.round_result(outcome, voice, rules)
    return [
        *blocks,
        *(viewer.texts(told, tone="lead") if over else [viewer.heading(told)]),
        {"kind": "sides", "sides": sides, "head": [viewer.say(sheets.ROUND), viewer.say(sheets.TOTAL)]},
        *viewer.texts(
            *results.sums(outcome, rules, voice), sheets.LOWEST if rules.lowest_wins else None, tone="dim"
        ),
        *viewer.texts(results.verdict(outcome, voice), tone="good"),
        *viewer.texts(results.voids(shown.voids), tone="warn"),
    ]
