"""What is said in a browser, and about it."""

from typing import Final, Protocol

from p2pdomino.i18n import Phrase, phrase, sentences
from p2pdomino.node.table_state import TableState

# At the door.
WATCH: Final = phrase("Just watch")
TRUST: Final = phrase("The computer that serves this page plays your seat for you, so it can see your tiles.")
VISIT_FAILED: Final = phrase("Something went wrong with your seat. Sit down again to take it back.")

# Refusals.
NOT_UNDERSTOOD: Final = phrase("The page sent something that was not understood, so nothing changed.")

# Inviting.
SCAN: Final = phrase("Scan this with a phone on the same Wi-Fi to join.")
PHONES_TRUST: Final = phrase("This computer can see the phones' tiles.")
SHARED_LINK: Final = phrase("Television: {url}")
OWN_LINK: Final = phrase("You, in this computer's browser: {url}")
MOVE_SEAT: Final = phrase("Move my seat")

# Buttons and headings.
RULES: Final = phrase("Rules")
SCORES: Final = phrase("Score sheet")
TALK: Final = phrase("Chat and news")
INVITE: Final = phrase("Invite")
MENU: Final = phrase("Menu")
HOUSE_RULES: Final = phrase("House rules")
YOUR_TURN: Final = phrase("Your turn", context="page")

# The page has these before it needs them: some are for when the socket has gone.
LABELS: Final = {
    "name": phrase("Your name"),
    "password": phrase("Password"),
    "pitch": phrase("Dominoes, with a deal that nobody has to trust."),
    "watch": WATCH,
    "menu": MENU,
    "talk": TALK,
    "scores": SCORES,
    "close": phrase("Close"),
    "send": phrase("Send"),
    "say": phrase("Say something"),
    "cancel": phrase("Cancel"),
    "hand": phrase("Your tiles"),
    "players": phrase("Players", context="list"),
    "whole": phrase("The whole table"),
    "turn": YOUR_TURN,
    "lost": phrase("The computer that serves this page is out of reach. Trying again…"),
    "gone": phrase(
        "The computer that serves this page has stopped or is out of reach. If the match is resumed there,"
        " you will be back by yourself. If the host shows a new link, scan that and ask for your seat back."
    ),
    "displaced": phrase("Your seat is now open in another tab or browser."),
    "takeBack": phrase("Take it back"),
    "stale": phrase("This page is from another version. Close it, and scan the code again."),
}


class SpokenLinks(Protocol):
    """What there is to say of the links that a program serves."""

    came: bool

    @property
    def only_here(self) -> bool: ...

    @property
    def guests(self) -> str: ...

    @property
    def shared(self) -> str: ...

    @property
    def own(self) -> str | None: ...


def invitation(links: SpokenLinks) -> list[Phrase]:
    own = [OWN_LINK.format(url=links.own)] if links.own else []
    return [phrase("Phones: {url}", url=links.guests), SHARED_LINK.format(url=links.shared), *own]


def advice(links: SpokenLinks) -> Phrase:
    if links.only_here:
        return phrase("Only this computer can open these links.")
    return sentences(
        PHONES_TRUST,
        None
        if links.came
        else phrase(
            "If a phone cannot open it: join the same Wi-Fi (not a guest network), turn off mobile data and"
            " any VPN,"
            " and let this program through the firewall."
        ),
    )


def phones_trust(scene: TableState, *, serving: bool) -> Phrase | None:
    if serving:
        return PHONES_TRUST
    carried = any(player.carried for player in scene.players)
    return phrase("The computer that serves a phone can see that phone's tiles.") if carried else None
