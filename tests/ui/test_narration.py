from dataclasses import replace

from p2pdomino.record.outcome import Outcome, Void
from p2pdomino.table import events
from p2pdomino.table.projection import end_of_round
from p2pdomino.ui.narration import Narrator
from tests.ui.scenes import arranged, playing


def told(game, move, by="player"):
    narrator, seat = Narrator(), game.turn
    narrator.tell(events.Changed(playing(game)))
    assert narrator.tell(events.Moved(seat, game.play(move), by)) == []
    return narrator.tell(events.Changed(playing(game)))


def test_a_move_names_its_player_and_its_place():
    assert told(arranged("draw", ["6-6 1-1", "6-1 2-2"], "6-6"), "6-1@R") == [
        "Maria played 6-1 on the right end."
    ]


def test_a_move_made_for_someone_says_so():
    game = arranged("mexican-train", ["12-1 1-1", "6-1 2-2"])
    assert told(game, "12-1@t0", "clock") == ["You played 12-1 on your own train (time ran out)."]


def test_points_in_play_are_told_as_a_sum():
    assert (
        told(arranged("all-fives", ["6-4 1-1", "6-1 2-2"]), "6-4")[1]
        == "The ends make 6 + 4 = 10: You score 10."
    )


def test_a_round_ends_with_every_hand_the_scores_and_the_audit():
    game = arranged("block", ["6-6", "6-1 2-2"], "6-6")
    outcome, narrator = Outcome(1, game.result, (11, 0)), Narrator()
    scene = replace(playing(game), stage="over", outcomes=(outcome,), voids=(Void(1, ("Maria",)),))
    narrator.tell(end_of_round(outcome))
    narrator.tell(events.MatchOver((0,), (11, 0)))
    assert narrator.tell(events.Changed(scene)) == [
        "You win round 1 by playing every tile.",
        "You: no tiles left. Scored 11, total 11.",
        "Maria: 2-2 6-1 left, worth 11. Scored 0, total 0.",
        "Audit passed: the deal, every move and the scores are verified.",
        "Match over: You win! Final totals: You 11, Maria 0.",
        "1 void round, dealt again: round 1 (Maria missing).",
    ]
