"""The score pad's screens, from choosing a game to its winner.

Each question of a round is a screen that holds the pad as far as it has been answered. So going back takes
an answer back, and nothing is stored until the last one is in.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from p2pdomino.i18n import Phrase, Text, all_of, joined, phrase, sentences
from p2pdomino.i18n.languages import LANGUAGES
from p2pdomino.i18n.translator import Translator
from p2pdomino.i18n.values import span
from p2pdomino.rules import Rules, summary
from p2pdomino.rules.pad.pad import Pad
from p2pdomino.rules.pad.report import Report
from p2pdomino.screens import terms
from p2pdomino.screens.blocks import Action, Block, Effect, Field, Heading, Paragraph, Screen, paragraphs
from p2pdomino.screens.pad import words
from p2pdomino.screens.stack import CLOSE, Open, Stack
from p2pdomino.store.pad_file import ChangedElsewhere, PadFile, told_apart
from p2pdomino.wire.commands import Change

_SHEET, _NEW = phrase("Score sheet"), phrase("A new pad")
_CORRECT, _DIRECT = phrase("Correct a round"), phrase("Type the scores yourself")
_HOW = phrase("How did the round end?")
_Told = Callable[[Pad], Text]


def _opens(screen: Callable[..., Screen], *given: object) -> Open:
    return Open(lambda _: screen(*given))


class Keeper:
    """Its `stack` is the whole pad. With `rules`, that game is wanted, and otherwise whichever was kept."""

    def __init__(self, rules: Rules | None = None) -> None:
        self._file = PadFile()
        self.stack = Stack(None)
        pad = self._file.pad
        if pad and (rules is None or (rules == pad.rules and pad.unfinished)):
            self._show()
        elif pad and pad.unfinished:
            self.stack.perform(_opens(self._replacing, pad, rules))
        else:
            self.stack.perform(_opens(self._names, rules) if rules else self._games())
        self.stack.reopen(self._file.damage)

    def _show(self) -> None:
        """As a new screen, so that no cursor is left on a row that now means something else."""
        pad = self._file.pad
        self.stack.screens[:] = [(_opens(self._pad, pad) if pad else self._games()).screen]

    def _keep(self, pad: Pad, told: _Told | None = None) -> Effect:
        """Store it, or first ask what it needs."""
        if pad.question:
            return _opens(self._question, pad, told)
        try:
            warning = self._file.keep(pad)
        except ChangedElsewhere as change:
            warning = change.phrase
        self._show()
        return Paragraph(warning, "warn") if warning else told and Paragraph(told(pad))

    def _games(self) -> Open:
        return Open(terms.GameList(lambda rules, _: partial(self._setup, rules)))

    def _setup(self, rules: Rules) -> Open:
        def change(to: Change) -> None:
            nonlocal rules
            rules = Rules.named(rules.game, **to.house)

        def screen() -> Screen:
            start = _opens(self._names, rules)
            main = Action(phrase("Keep score"), start, main=True, note=terms.summed_up(rules))
            return Screen(rules.title_phrase, [main, *terms.rule_choices(rules, change)])

        return _opens(screen)

    def _names(self, rules: Rules) -> Screen:
        def enter(typed: str) -> Effect:
            ands = (re.escape(Translator(code).say(all_of(("", "")))) for code in LANGUAGES)
            parts = re.split("|".join(("[,;&\uff0c\u3001]", *ands)), typed)
            names = [name for name in (parts if len(parts) > 1 else typed.split()) if name.strip()]
            return self._keep(Pad(rules, told_apart(names)))

        asks = phrase("Who is playing? Type {numbers} names in playing order, with commas between them.")
        partners = (
            phrase("With four, the first and the third are partners.") if len(rules.teams(4)) == 2 else None
        )
        who = paragraphs(terms.summed_up(rules), asks.format(numbers=span(rules.players)))
        teams = paragraphs(partners)
        return Screen(rules.title_phrase, [*who, *teams, Field(phrase("Names"), enter, longest=400)])

    def _replacing(self, pad: Pad, rules: Rules | None) -> Screen:
        unfinished = phrase("There is an unfinished pad: {game}, with {names}.")
        told = unfinished.format(game=summary(pad.rules), names=all_of(pad.names))
        new = _opens(self._names, rules) if rules else self._games()
        choices = [
            Action(phrase("Go on with it"), self._show, main=True),
            Action(phrase("Throw it away, and start a new one"), new),
        ]
        return Screen(_NEW, [Paragraph(told), *choices])

    def _pad(self, pad: Pad) -> Screen:
        head: list[Block]
        if pad.match.over:
            late = phrase("The match ended in round {number}, so later rounds do not count.")
            head = [Heading(words.winners(pad), banner=True, won=True), words.standings(pad)]
            head += paragraphs(late.format(number=len(pad.lines)) if pad.uncounted else None, tone="warn")
            again = Action(phrase("Play again"), partial(self._keep, Pad(pad.rules, pad.names)))
            controls = [self._sheet(pad), again]
        else:
            head = [Paragraph(words.next_round(pad), "lead"), words.standings(pad)]
            controls = [*self._scorers(pad), *self._endings(pad, None, pad.report()), self._sheet(pad)]
        if pad.entries:
            undo = phrase("Undo the last entry")
            controls.append(Action(undo, lambda: self._keep(pad.undone(), words.undone)))
        leave = Action(phrase("Close"), CLOSE, note=phrase("The pad is kept for next time."))
        controls += [Action(phrase("More", context="score pad"), _opens(self._more, pad)), leave]
        # The second click of a double one must not enter another round.
        named = [replace(each, name=f"{each.name} {len(pad.entries)}") for each in controls]
        return Screen(summary(pad.rules), named, aside=head)

    def _sheet(self, pad: Pad) -> Action:
        """A page's main button, since no ending is likelier than another."""
        lowest = pad.rules.lowest_wins
        best = phrase("The lowest total wins.") if lowest else phrase("The highest total wins.")
        screen = Screen(_SHEET, [Paragraph(best), *words.sheet(pad)])
        return Action(_SHEET, Open(lambda _: screen), main=True)

    def _more(self, pad: Pad) -> Screen:
        choices: list[Block] = [Action(_CORRECT, _opens(self._rounds, pad))] if pad.lines else []
        if not pad.match.over:
            choices.append(self._direct(pad, None))
        new = _opens(self._replacing, pad, None) if pad.unfinished else self._games()
        return Screen(summary(pad.rules), [*choices, Action(_NEW, new)])

    def _scorers(self, pad: Pad) -> Iterator[Action]:
        for team in pad.teams if pad.rules.parts.in_play else ():
            label = phrase("Points for {names}", names=words.named(pad, team))
            yield Action(label, _opens(self._points, pad, team[0], label))

    def _points(self, pad: Pad, seat: int, title: Phrase) -> Screen:
        def score(given: int | str) -> Effect:
            after = pad.scored(seat, given)
            points = after.report(len(after.lines) if after.match.over else None).points[-1][1]
            told = joined((title, ": ", points, "."), "")
            if points and after.totals == pad.totals:
                told = phrase("Those points are not paid so near the target.")
            return self._keep(after, lambda _: told)

        in_play = pad.rules.parts.in_play
        assert in_play
        amounts = [
            Action(
                why.label if why else str(points), partial(score, points), value=str(points) if why else ""
            )
            for points, why in in_play.amounts()
        ]
        other, lead = phrase("Another number"), Paragraph(title, "lead")
        typed = Action(other, Open(lambda _: Screen(title, [lead, Field(other, score)])))
        return Screen(title, [lead, *amounts, typed])

    def _endings(self, pad: Pad, number: int | None, report: Report) -> Iterator[Action]:
        def end(out: int | None) -> Effect:
            def told(after: Pad) -> Text:
                return words.counted(after, min(number or len(pad.lines) + 1, len(after.lines)))

            return self._keep(pad.entered(replace(report, out=out, blocked=out is None), number), told)

        if not pad.ending_matters:
            yield Action(phrase("The round is over"), partial(end, None))
            return
        for seat, name in enumerate(pad.names):
            yield Action(phrase("{name} went out", name=name), partial(end, seat))
        yield Action(phrase("It is blocked"), partial(end, None))

    def _direct(self, pad: Pad, number: int | None) -> Action:
        def screen() -> Screen:
            endings = self._endings(pad, number, Report(scores=(None,) * pad.players))
            return Screen(_DIRECT, [Paragraph(_HOW, "lead"), *endings])

        return Action(_DIRECT, _opens(screen), note=phrase("For a round that you counted in your own way."))

    def _rounds(self, pad: Pad) -> Screen:
        rounds = [
            Action(
                words.round_name(at), _opens(self._correcting, pad, at), value=words.by_side(pad, line.scores)
            )
            for at, line in enumerate(pad.lines, 1)
        ]
        return Screen(_CORRECT, rounds[::-1])

    def _correcting(self, pad: Pad, number: int) -> Screen:
        endings = self._endings(pad, number, Report(points=pad.report(number).points))
        strike = Action(phrase("Strike this round out"), lambda: self._keep(pad.struck_out(number)))
        asks = Paragraph(sentences(words.counted(pad, number), _HOW), "lead")
        return Screen(words.round_name(number), [asks, *endings, self._direct(pad, number), strike])

    def _question(self, pad: Pad, told: _Told | None) -> Screen:
        def answer(given: int | str) -> Effect:
            return self._keep(pad.answered(given), told)

        question = pad.question
        assert question
        title, rules = words.round_name(question.round), pad.rules
        blocks: list[Block] = [Paragraph(joined((title, words.asking(pad, question)), ": "), "lead")]
        match question.fact:
            case "hand":
                blocks.append(Paragraph(phrase("Type a count or the tiles: 19, 12+7 or 6-5 4-4."), "dim"))
                if any(cost != tile.weight for tile, cost in rules.costs.items()):
                    blocks.append(Paragraph(sentences(*rules.parts.scoring.clauses()), "dim"))
                blocks.append(Field(words.named(pad, question.seats), answer))
            case "tiles" | "score":
                blocks.append(Field(words.named(pad, question.seats), answer))
            case "last_tile":
                ways = question.last_tiles
                blocks += [Action(way.name, partial(answer, way.code), note=way.about or "") for way in ways]
            case _:
                blocks += [Action(pad.names[seat], partial(answer, seat)) for seat in question.seats]
        return Screen(title, blocks)
