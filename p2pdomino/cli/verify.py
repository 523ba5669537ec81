"""`p2pdomino verify`: audit a record, with the same code that audits a round at the table."""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from p2pdomino.cli import options
from p2pdomino.phrases import joined
from p2pdomino.phrases.record import AFTER_THE_END
from p2pdomino.rules import summary
from p2pdomino.rules.phrases import counted, listed

if TYPE_CHECKING:
    from p2pdomino.record.ledger import Ledger


@click.command("verify")
@click.argument("record", type=options.FILE)
def command(record: Path) -> None:
    """Check every deal, move and score in a record."""
    from p2pdomino.record.chain import Damaged
    from p2pdomino.record.ledger import Ledger
    from p2pdomino.store.record_file import read

    stored = read(record)
    ledger = Ledger.read(stored.frames)
    if stored.torn and ledger.over:
        raise Damaged(len(ledger.chain), ledger.chain.size, AFTER_THE_END)
    report = list(_report(ledger))
    if stored.torn:
        report.append(
            f"The file is cut off: {counted(stored.torn, 'byte')} of a last, torn entry were skipped."
        )
    # The verdict stands even if nobody reads it.
    with contextlib.suppress(BrokenPipeError):
        click.echo("\n".join(report))


def _report(ledger: "Ledger") -> Iterator[str]:
    from p2pdomino.fair.deal import HOST

    names, rounds = ledger.roster.names, len(ledger.outcomes)

    def by_seat(points: tuple[int, ...]) -> str:
        return ", ".join(f"{name} {score}" for name, score in zip(names, points, strict=True))

    yield f"{summary(ledger.rules)}: {listed(names, 'and')}."
    yield (
        "The deal was sealed." if ledger.terms.sealed else "The deal was the standard one, by commit-reveal."
    )
    for number in range(1, rounds + 2):
        for void in ledger.voids:
            if void.number == number:
                yield f"Round {number} was void, and was dealt again. Missing: {joined(void.missing)}."
        if number <= rounds:
            outcome = ledger.outcomes[number - 1]
            absent = listed([names[seat] for seat in outcome.unseeded], "and") if outcome.unseeded else ""
            yield f"Round {number}: {by_seat(outcome.result.scores)}." + (
                absent and f" Shuffled without {absent}."
            )
    if ledger.roster.term:
        yield f"The table changed hosts; the last was {ledger.roster.name(HOST)}."
    signers = [names[seat] for seat, signed in sorted(ledger.signed.items()) if signed == rounds]
    if signers:
        yield f"Signed to the end of round {rounds} by {listed(signers, 'and')}."
    # Copies of a finished match can differ in who was there to close it.
    head = ledger.closing_head if ledger.match.over else ledger.chain.head
    same = "Every whole copy of this record" if ledger.match.over else "A copy that stops at the same entry"
    yield f"Fingerprint: {head[:8].hex(' ', 2)}. {same} has the same."
    checked = f"Verified: {counted(rounds, 'round')}, {len(ledger.voids)} void."
    if ledger.over:
        winners = listed([names[seat] for seat in ledger.match.winners], "and")
        yield f"{checked} Won by {winners} ({by_seat(ledger.match.totals)})."
    else:
        yield f"{checked} The record stops before the end of the match."
