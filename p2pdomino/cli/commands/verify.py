"""`p2pdomino verify`: audit a record, with the same code that audits a round at the table."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from p2pdomino.cli import options
from p2pdomino.cli.language import translator
from p2pdomino.cli.wording import WordedCommand, echo_whole
from p2pdomino.i18n import all_of, joined, phrase, sentences
from p2pdomino.i18n.translator import Translator
from p2pdomino.node.record.roster import within_a_sentence

if TYPE_CHECKING:
    from p2pdomino.node.record.ledger import Ledger


@click.command("verify", cls=WordedCommand, about=phrase("Check every deal, move and score in a record."))
@click.argument("record", type=options.FILE)
def command(record: Path) -> None:
    from p2pdomino.store.past_match import checked
    from p2pdomino.wire.entries import Entry, Seated

    claims: list[tuple[int, str]] = []

    def note(ledger: "Ledger", entry: Entry | None) -> None:
        if isinstance(entry, Seated) and entry.claimed:
            claims.append((ledger.match.number, ledger.roster.names[entry.seat]))

    report = list(_report(*checked(record, note), claims, translator()))
    echo_whole("\n".join(report))


def _report(
    ledger: "Ledger", torn: int, claims: list[tuple[int, str]], translator: Translator
) -> Iterator[str]:
    from p2pdomino.rules import summary

    names = ledger.roster.names
    yield translator.say(phrase("{game}: {players}.", game=summary(ledger.rules), players=all_of(names)))
    if ledger.terms.sealed:
        yield translator.say(phrase("The deal was sealed."))
    else:
        yield translator.say(phrase("The deal was the standard one, by commit-reveal."))
    yield from _rounds(ledger, translator)
    for seat, (rounds, total) in ledger.dealt_in.items():
        yield translator.say(
            phrase(
                "{name} was dealt in before round {number}, with a total of {total}.",
                name=next((name for at, name in ledger.roster.former if at == seat), names[seat]),
                number=rounds + 1,
                total=total,
            )
        )
    # Only the host's word says that it was the same person.
    for number, name in claims:
        yield translator.say(
            phrase(
                "In round {number}, the host gave {name}'s seat to a new key, under the same name.",
                number=number,
                name=name,
            )
        )
    yield from _witnesses(ledger, translator)
    checked = translator.say(
        phrase(
            "Verified: {count} round, {void} void.",
            "Verified: {count} rounds, {void} void.",
            count=len(ledger.outcomes),
            void=len(ledger.voids),
        )
    )
    if ledger.early:
        end = translator.say(
            phrase("The host ended the match early ({totals}).", totals=_by_seat(names, ledger.match.totals))
        )
    elif ledger.over:
        winners = all_of(names[seat] for seat in ledger.winners)
        end = translator.say(
            phrase("Won by {names} ({totals}).", names=winners, totals=_by_seat(names, ledger.match.totals))
        )
    else:
        end = translator.say(phrase("The record stops before the end of the match."))
    yield f"{checked} {end}"
    if torn:
        yield translator.say(
            phrase(
                "The file is cut off: {count} byte of a last, torn entry was skipped.",
                "The file is cut off: {count} bytes of a last, torn entry were skipped.",
                count=torn,
            )
        )


def _rounds(ledger: "Ledger", translator: Translator) -> Iterator[str]:
    for number, outcome in enumerate((*ledger.outcomes, None), 1):
        if number in ledger.repairs:
            yield translator.say(
                phrase("Before round {number}, the host went on from a damaged record.", number=number)
            )
        for void in ledger.voids:
            if void.number == number:
                yield translator.say(
                    phrase(
                        "Round {number} was void, and was dealt again. Missing: {names}.",
                        number=number,
                        names=joined(void.missing),
                    )
                )
        if outcome is not None:
            scores = _by_seat(outcome.names, outcome.result.scores)
            told = [translator.say(phrase("Round {number}: {scores}.", number=number, scores=scores))]
            if absent := [outcome.names[seat] for seat in outcome.unseeded]:
                told.append(translator.say(phrase("Shuffled without {names}.", names=all_of(absent))))
            yield " ".join(told)


def _witnesses(ledger: "Ledger", translator: Translator) -> Iterator[str]:
    roster, rounds = ledger.roster, len(ledger.outcomes)
    for seat, name in roster.former:
        yield translator.say(
            phrase(
                "The host gave {other}'s seat away; it is now {name}'s.", other=name, name=roster.names[seat]
            )
        )
    if roster.term:
        yield translator.say(
            phrase("The table changed hosts; the last was {name}.", name=within_a_sentence(roster.host_name))
        )
    if signers := [roster.names[seat] for seat, signed in sorted(ledger.signed.items()) if signed == rounds]:
        yield translator.say(
            phrase("Signed to the end of round {number} by {names}.", number=rounds, names=all_of(signers))
        )
    # Copies of a finished match can differ in who was there to close it.
    if ledger.match.over:
        head, same = (
            ledger.closing_head,
            translator.say(phrase("Every whole copy of this record has the same.")),
        )
    else:
        head, same = (
            ledger.chain.head,
            translator.say(phrase("A copy that stops at the same entry has the same.")),
        )
    yield translator.say(
        sentences(translator.say(phrase("Fingerprint: {digits}.", digits=head[:8].hex(" ", 2))), same)
    )


def _by_seat(names: tuple[str, ...], points: tuple[int, ...]) -> str:
    return ", ".join(f"{name} {score}" for name, score in zip(names, points, strict=True))
