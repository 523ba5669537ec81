"""How a round or a match ended."""

from collections.abc import Sequence

from p2pdomino.phrases import Phrase, all_of, joined, phrase, plural, sentences, template
from p2pdomino.record.outcome import Outcome, Void
from p2pdomino.rules import Rules
from p2pdomino.words.voice import Voice


def round_result(outcome: Outcome, voice: Voice) -> Phrase:
    result, winners = outcome.result, outcome.result.winners
    if not winners:
        return template("Round {number} is blocked, and tied: nobody wins it.")(number=outcome.number)
    if voice.you not in winners:
        won = plural("{names} wins round {number}.", "{names} win round {number}.")
    elif len(winners) > 1:
        won = template("You and {names} win round {number}.")
    else:
        won = template("You win round {number}.")
    if result.blocked:
        how = phrase("It is blocked: no tile fits, and the lightest hand wins.")
    elif result.cut_short:
        how = phrase("The target is reached.")
    elif (out := winners[0] if result.won_by is None else result.won_by) == voice.you:
        how = phrase("You played every tile.")
    else:
        how = template("{name} played every tile.")(name=voice.names[out])
    return sentences(won(count=len(winners), names=voice.others(winners), number=outcome.number), how)


def standing(outcome: Outcome, seat: int, rules: Rules, voice: Voice) -> Phrase:
    """One seat's line on the score sheet."""
    hand = outcome.result.hands[seat]
    scored = template("{name}: scored {points}, total {total}.")
    left = template("Left in hand: {tiles}, worth {worth}.")
    return sentences(
        scored(name=voice.one(seat), points=outcome.result.scores[seat], total=outcome.totals[seat]),
        left(tiles=all_of(map(voice.tile, hand)), worth=sum(map(rules.cost, hand))) if hand else None,
    )


def verdict(outcome: Outcome, voice: Voice) -> Phrase:
    others = [seat for seat in outcome.unseeded if seat != voice.you]
    missed = plural(
        "{names} missed the shuffle, and had no say in it.",
        "{names} missed the shuffle, and had no say in it.",
    )
    return sentences(
        phrase("Audit passed: the deal, every move and the scores are verified."),
        phrase("You missed the shuffle, and had no say in it.") if voice.you in outcome.unseeded else None,
        missed(count=len(others), names=voice.others(others)) if others else None,
    )


def match_result(winners: tuple[int, ...], voice: Voice, rules: Rules) -> Phrase:
    if not winners:
        return phrase("The match is over.")
    shared = winners not in rules.teams(len(voice.names))
    if voice.you not in winners:
        won = plural("Match over: {names} wins!", "Match over: {names} win!")
        won = template("Match over: {names} share the win.") if shared else won
    elif shared:
        won = template("Match over: you share the win with {names}.")
    elif len(winners) > 1:
        won = template("Match over: you and {names} win!")
    else:
        return phrase("Match over: you win!")
    return won(count=len(winners), names=voice.others(winners))


def final_totals(totals: Sequence[int], voice: Voice) -> Phrase:
    each = (joined((voice.one(seat), total), " ") for seat, total in enumerate(totals))
    return template("Final totals: {totals}.")(totals=joined(each))


def voids(dropped: Sequence[Void]) -> Phrase | None:
    if not dropped:
        return None
    each = (
        (template("round {number} (missing: {names})") if void.missing else template("round {number}"))(
            number=void.number, names=all_of(void.missing)
        )
        for void in dropped
    )
    told = plural("{count} void round, dealt again: {rounds}.", "{count} void rounds, dealt again: {rounds}.")
    return told(count=len(dropped), rounds=joined(each))
