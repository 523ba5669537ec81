"""What may have to be asked, or said, before a table opens."""

from p2pdomino.client.narration.evening import ABOUT_WAITING
from p2pdomino.errors import NotAdmitted, SeatIsKept
from p2pdomino.i18n import Text, phrase, sentences
from p2pdomino.net.repair import RecordDamaged
from p2pdomino.screens.blocks import Action, Field, Paragraph, Screen
from p2pdomino.screens.stack import CLOSE
from p2pdomino.wire.limits import NAME_LENGTH

_NOT_NOW = Action(phrase("Not now"), CLOSE)


def name(suggested: str) -> Screen:
    asks = phrase('What should the others call you? If you type nothing, you are "{name}".', name=suggested)
    return Screen("p2pdomino", [Paragraph(asks), Field(phrase("Your name"), str, longest=NAME_LENGTH)])


def password(reason: Text) -> Screen:
    field = Field(phrase("Password"), lambda typed: typed or None, secret=True, longest=1000)
    return Screen("p2pdomino", [Paragraph(reason), field])


def repair(damage: RecordDamaged) -> Screen:
    yes = phrase("Go on from the last whole round") if damage.rounds else phrase("Start the match again")
    return Screen(phrase("A damaged record"), [Paragraph(damage.question), Action(yes, True), _NOT_NOW])


def no_seat(refusal: NotAdmitted) -> Screen:
    """Its answer is a wish."""
    reason = refusal.phrase
    if isinstance(refusal, SeatIsKept):
        title, note = phrase("Is it your seat?"), phrase("Once the host says yes, you have your hand.")
        wait = Action(phrase("Ask for your seat back"), "wait", main=True, note=note)
    else:
        again = phrase("If you were playing here, join under the name that you had.")
        title = phrase("No seat is free")
        reason = sentences(reason, again if refusal.code == "started" else None)
        wait = Action(phrase("Watch, and wait for a seat"), "wait", main=True, note=ABOUT_WAITING)
    return Screen(title, [Paragraph(reason), wait, Action(phrase("Just watch"), "watch"), _NOT_NOW])


def failed_audit(verdict: Text) -> Screen:
    warning = Paragraph(phrase("✗ The audit failed: this round does not count"), "warn")
    return Screen("p2pdomino", [warning, Paragraph(verdict), Action(phrase("Close"), CLOSE, main=True)])
