"""What a control does, whichever face pressed it."""

from p2pdomino.errors import BadInput
from p2pdomino.i18n import phrase
from p2pdomino.screens.blocks import Action, Field, Paragraph, Screen
from p2pdomino.screens.stack import TO_TABLE, Apply, Open, Stack


def opened(*blocks):
    delivered = []
    return Stack(lambda _: Screen("First", blocks), deliver=delivered.append), delivered


def test_an_answer_closes_the_stack_unless_it_is_only_applied():
    stack, delivered = opened()
    stack.choose(Action("Louder", Apply("louder")))
    assert (delivered, stack.done) == (["louder"], False)
    stack.choose(Action("Go", "go"))
    assert (delivered, stack.done, stack.answer) == (["louder", "go"], True, "go")


def test_nothing_is_delivered_before_its_question_is_answered_and_the_first_answer_is_no():
    stack, delivered = opened()
    stack.choose(Action("End", "end", confirm="Really?"))
    no, yes = stack.screen.controls()
    assert (delivered, stack.screen.blocks[0], no) == ([], Paragraph("Really?"), TO_TABLE)
    stack.choose(yes)
    assert delivered == ["end"]


def test_going_back_closes_one_screen_at_a_time():
    stack, delivered = opened()
    stack.choose(Action("More", Open(lambda _: Screen("Second", []))))
    stack.back()
    assert (stack.screen.title, stack.done) == ("First", False)
    stack.back()
    assert (stack.done, stack.answer, delivered) == (True, None, [])


def test_a_field_gets_trimmed_text_within_its_limit_and_a_refusal_stays_on_its_screen():
    def refuse(typed):
        raise BadInput(phrase("{tile} is not in your hand.", tile=typed))

    stack, _ = opened()
    assert not stack.choose(Field("Tile", refuse, longest=5), " 6-6 and more")
    assert (str(stack.remark.text), stack.done) == ("6-6 is not in your hand.", False)
