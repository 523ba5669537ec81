"""The score pad's screens, pressed by their labels."""

from p2pdomino.rules import Rules
from p2pdomino.screens import text
from p2pdomino.screens.pad.keeper import Keeper


def press(stack, *steps):
    """Labels, or answers to a screen that is one question. Returns what is then on show."""
    for step in steps:
        screen = stack.screen
        stack.choose(screen.question or next(c for c in screen.controls() if str(c.label) == step), step)
    return " ".join(map(str, [*text.read_out(stack.screen), stack.remark.text if stack.remark else ""]))


def begun(game, names="Ann, Bo", **house):
    press(stack := Keeper(Rules.named(game, **house)).stack, names)
    return stack


def test_a_pad_says_who_opens_with_what_and_who_has_won():
    stack = begun("mexican-train", "Ann Bo", rounds=2)
    shown = press(stack, "Bo went out", "12+7", "Bo")
    assert "Round 2 of 2. This round opens with 11-11. Ann starts." in shown
    assert "Match over: Bo wins!" in press(stack, "Ann went out", "6-5")
    assert "Ann: 19 (19 + 0). Bo: 11 (0 + 11)." in press(stack, "Score sheet")
    stack.back()
    assert "Round 1 of 2" in press(stack, "Play again")


def test_a_special_win_is_called_and_its_sum_shown():
    shown = press(begun("puerto-rican", "A, B, C, D"), "A went out", "4", "10", "¡Chuchazo!")
    assert "¡Chuchazo! A and C win round 1. 214 = 14" in shown


def test_going_back_takes_an_answer_back_and_a_refusal_keeps_the_question():
    stack = begun("block", "Ann, Bo, Cy")
    press(stack, "Ann went out", "50")
    stack.back()
    assert "has no 7-7" in press(stack, "7-7")
    assert "Ann: Round 1 9, Total 9." in press(stack, "5", "4")


def test_a_round_is_corrected_and_that_is_undone_the_next_day():
    stack = begun("all-fives")
    press(stack, "Points for Bo", "15", "Ann went out", "8", "Bo went out", "3")
    shown = press(stack, "More", "Correct a round", "Round 1", "Ann went out", "18")
    assert "Ann: Round 2 0, Total 20. Bo: Round 2 5, Total 20." in shown
    assert "Ann: Round 2 0, Total 10." in press(Keeper().stack, "Undo the last entry")


def test_an_unfinished_pad_is_replaced_only_after_a_yes_and_the_new_names():
    press(begun("block"), "Ann went out", "9")
    assert "Total 9" in press(Keeper(Rules.named("block")).stack)
    stack = Keeper(Rules.named("draw")).stack
    assert "There is an unfinished pad: Block" in press(stack)
    assert "2 to 4 players, not 1" in press(stack, "Throw it away, and start a new one", "Cy")
    assert "Total 9" in press(Keeper().stack)
    press(stack, "Cy, Cy")
    assert "Cy 2: Total 0" in press(Keeper().stack)
