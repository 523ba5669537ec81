"""One seat's match, decision by decision, with its luck apart."""

from collections.abc import Callable, Iterator, Sequence
from random import Random

from p2pdomino.bots.coach.judging import Decision, has_choice, judge
from p2pdomino.bots.coach.luck import luck_of
from p2pdomino.bots.coach.report import Review
from p2pdomino.node.record.outcome import Outcome
from p2pdomino.rules import Move, View


def review(
    rounds: Sequence[Outcome],
    seat: int,
    seed: int = 0,
    progress: Callable[[float], None] = lambda share: None,
) -> Review:
    """`progress` is told the share that is done, and may raise to stop the work."""
    own = [(played, list(choices(played, seat))) for played in rounds_of(rounds, seat)]
    steps = sum(len(turns) + 1 for _, turns in own)
    decisions, luck = list[Decision](), 0.0
    for finished, (played, turns) in enumerate(own):
        for view, move in turns:
            progress((finished + len(decisions)) / steps)
            decisions.append(judge(view, move, seed))
        assert played.dealt is not None
        luck += luck_of(played.dealt, played.moves, seat, Random(f"{seed} {played.number} {played.moves}"))
    progress(1)
    return Review(seat, tuple(decisions), luck)


def rounds_of(rounds: Sequence[Outcome], seat: int) -> list[Outcome]:
    """Those that the seat's last sitter played."""
    sitter = slice(seat, seat + 1)
    own = (each for each in rounds if each.names[sitter] == rounds[-1].names[sitter])
    # Somebody who was dealt in had no seat in the rounds before.
    return [each for each in own if each.dealt and seat < each.dealt.position.plan.players]


def choices(played: Outcome, seat: int) -> Iterator[tuple[View, Move]]:
    """The turns in which the player had a real choice, and made it themselves."""
    assert played.dealt is not None
    game = played.dealt.copy()
    for at, move in enumerate(played.moves):
        if game.turn == seat and at not in played.helped and has_choice(view := game.view(seat)):
            yield view, move
        game.play(move)
