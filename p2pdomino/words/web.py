"""What is said in a browser, and about it."""

from typing import Final, Protocol

from p2pdomino.phrases import Phrase, phrase, plural, sentences, template
from p2pdomino.table.scene import Scene

BUTTON: Final = phrase("The button", context="the main button, as the subject of a sentence")

# At the door.
SIT_DOWN: Final = phrase("Sit down")
WATCH: Final = phrase("Just watch")
WATCH_AND_WAIT: Final = phrase("Watch, and wait for a seat")
NO_HOST_YET: Final = phrase("The host is not back yet. You come in as soon as the table goes on.")
GOING: Final = phrase("Going to the table…")
NAME_FIRST: Final = phrase("Type your name first.")
TRUST: Final = phrase("The computer that serves this page plays your seat for you, so it can see your tiles.")
WHICH_SEAT: Final = phrase("Were you playing? Ask for your seat back:")
I_AM: Final = template("I am {name}")
YOU_LEFT: Final = phrase("You have left the table.")
TABLE_GONE: Final = phrase("The table has closed.")
VISIT_FAILED: Final = phrase("Something went wrong with your seat. Sit down again to take it back.")

# Refusals.
NO_SUCH_LINK: Final = phrase("There is no table at this link. Scan the code on the host's screen again.")
LINK_IS_SPENT: Final = phrase("That link gives no seat here any more. Get a new one, or type your name.")
NO_LIBRARY: Final = phrase("Phones cannot be served: a part of the page is missing. Install p2pdomino again.")
USE_THE_ADDRESS: Final = phrase("Open the link exactly as the host's screen shows it.")
OTHER_SITE: Final = phrase("Only the table's own page may connect.")
NEEDS_SCRIPT: Final = phrase("This table needs JavaScript.")
NOT_UNDERSTOOD: Final = phrase("The page sent something that was not understood, so nothing changed.")
TOO_MANY_TRIES: Final = phrase("Too many tries. Wait a moment, and try again.")
TOO_MANY_GUESTS: Final = phrase("This computer cannot serve any more browsers.")
PORT_BUSY: Final = template("Port {port} cannot be used for browsers. Choose another with --web-port.")

# Inviting.
SCAN: Final = phrase("Scan this with a phone on the same Wi-Fi to join.")
PHONES_TRUST: Final = phrase("This computer can see the phones' tiles.")
NOBODY_CAME: Final = phrase(
    "If a phone cannot open it: join the same Wi-Fi (not a guest network), turn off mobile data and any VPN,"
    " and let this program through the firewall."
)
NO_PHONE_YET: Final = template("No phone yet? Press {key} for what to try.")
ONLY_HERE: Final = phrase("Only this computer can open these links.")
PHONES_LINK: Final = template("Phones: {url}")
SHARED_LINK: Final = template("Television: {url}")
OWN_LINK: Final = template("You, in this computer's browser: {url}")
UNTIL_INTERRUPTED: Final = phrase("Keep this running while you play. Ctrl-C stops it.")
ANOTHER_ADDRESS: Final = phrase("Try another address")
MOVE_SEAT: Final = phrase("Move my seat")
MOVE_WARNING: Final = phrase("Whoever opens this gets your seat and sees your tiles. It is no invitation.")
MOVE_HOW: Final = phrase(
    "Scan it with your other device, or open it in another browser. It works once, for ten minutes."
)

# Buttons and headings.
OK: Final = phrase("OK")
WAIT: Final = phrase("Waiting…")
HINT: Final = phrase("Hint", context="button")
TURN_ROUND: Final = phrase("Other way round")
RULES: Final = phrase("Rules")
SCORES: Final = phrase("Score sheet")
TALK: Final = phrase("Chat and news")
INVITE: Final = phrase("Invite")
MENU: Final = phrase("Menu")
LEAVE: Final = phrase("Leave the table")
HOUSE_RULES: Final = phrase("House rules")
ADD_BOT: Final = phrase("Add a bot")
REMOVE: Final = template("Remove {name}")
MOVE_UP: Final = template("Move {name} up")
LEVEL_OF: Final = template("The level of {name}")
FREE_SEAT: Final = phrase("free seat")
TILES: Final = plural("{count} tile", "{count} tiles")
POINTS: Final = plural("{count} point", "{count} points")
YOUR_TURN: Final = phrase("Your turn", context="page")
THEIR_TURN: Final = template("{name}'s turn")
SECONDS_LEFT: Final = template("{seconds} s left")
HOW_TO: Final = phrase(
    "Tap a tile and then a lit end, or drag the tile there. Pinch the table to zoom. With a keyboard, the"
    " arrow keys pick and Enter plays."
)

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
    own = [OWN_LINK(url=links.own)] if links.own else []
    return [PHONES_LINK(url=links.guests), SHARED_LINK(url=links.shared), *own]


def advice(links: SpokenLinks) -> Phrase:
    if links.only_here:
        return ONLY_HERE
    return sentences(PHONES_TRUST, None if links.came else NOBODY_CAME)


def phones_trust(scene: Scene, *, serving: bool) -> Phrase | None:
    if serving:
        return PHONES_TRUST
    carried = any(player.carried for player in scene.players)
    return phrase("The computer that serves a phone can see that phone's tiles.") if carried else None
