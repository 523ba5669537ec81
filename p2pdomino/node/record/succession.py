"""Validation of a change of host, and whether the round in play survives it."""

from p2pdomino.fair.deal import HOST, Foul
from p2pdomino.fair.keys import signed_by
from p2pdomino.i18n import phrase
from p2pdomino.node.record import statements
from p2pdomino.node.record.roster import Roster
from p2pdomino.node.record.round_entries import require
from p2pdomino.node.record.round_log import RoundLog, Split
from p2pdomino.wire import entries
from p2pdomino.wire.limits import TERM_STEP


def split(log: RoundLog, roster: Roster, entry: entries.Split) -> None:
    holders = tuple(key for seat in entry.holders if (key := roster.at(seat).key) and key != roster.host)
    why = phrase("{who} shared its seed out among seats that cannot hold it")
    require(log.deal.has_one_secret and 2 <= len(set(holders)) == len(entry.holders), why)
    log.split, log.shares_are_due = Split(roster.host, holders, log.chain.head), False


def hand_over(log: RoundLog | None, roster: Roster, entry: entries.HandOver) -> None:
    heir = _key_of(roster, entry.seat)
    roster.nodes.discard(roster.host)
    roster.term += 1
    roster.set_host(heir)
    roster.was_taken_over = False
    if log is not None:
        log.changed_host = True
        log.orphaned |= not log.deal.outlives_its_host


def take_over(log: RoundLog | None, roster: Roster, entry: entries.TakeOver, head: bytes) -> None:
    """`head` is the running hash before the entry."""
    heir = _key_of(roster, entry.seat)
    if entry.term <= roster.term:
        raise Foul(entry.seat, phrase("{who} took the table over with an old term"))
    if entry.term > roster.term + TERM_STEP:
        raise Foul(entry.seat, phrase("{who} took the table over with a term that is too high"))
    if not all(signed_by(vote.key, statements.vote(head), vote.proof) for vote in entry.votes):
        raise Foul(entry.seat, phrase("{who} took the table over with a vote that its voter did not sign"))
    roster.term, roster.breaks_ties, roster.was_taken_over = entry.term, False, True
    roster.set_host(heir)
    if log is None:
        return
    log.changed_host = True
    # A take-over can set entries aside. Before the last commitment, that would let its maker choose the deal.
    elected = roster.is_majority({heir, *(vote.key for vote in entry.votes)})
    if elected and log.split is not None and log.deal.is_fixed and not log.orphaned:
        log.shares_are_due = log.was_taken_over = True
    else:
        log.orphaned = True


def _key_of(roster: Roster, seat: int) -> bytes:
    if (key := roster.at(seat).key) is None:
        raise Foul(HOST, phrase("{who} gave the table to a seat without a key"))
    return key
