"""A visit on the full screen: it draws the scene, and turns keys and clicks into intents.

Invariants:
- While a line is being typed it gets every key, and nothing that arrives changes it.
- Only Enter and Esc close a chat line. Text that follows Enter faster than anybody types is more chat.
"""

import math

from p2pdomino.client import intents
from p2pdomino.client.narration import evening, prompts
from p2pdomino.client.narration.commands import folded, notation
from p2pdomino.client.narration.table import has_company
from p2pdomino.client.pace import DRAWN
from p2pdomino.client.runner import ClientRunner
from p2pdomino.client.view_model import ViewModel
from p2pdomino.faces.terminal.drawing import chrome
from p2pdomino.faces.terminal.drawing.canvas import Canvas
from p2pdomino.faces.terminal.drawing.chrome import (
    BACK,
    CHAT,
    HELP,
    LEAVE,
    MENU,
    SCORES,
    TABLE,
    KeyHint,
    enter_key,
)
from p2pdomino.faces.terminal.drawing.interludes import YES, draw_carry_on, draw_dealing, draw_lost
from p2pdomino.faces.terminal.drawing.sheet import draw_result
from p2pdomino.faces.terminal.drawing.table import Pick, draw_table
from p2pdomino.faces.terminal.entry import LineEntry
from p2pdomino.faces.terminal.pages import arranging, phones, review
from p2pdomino.faces.terminal.pages.lobby import LobbyControls
from p2pdomino.faces.terminal.pages.overlays import OPENERS, Overlay, keys_at
from p2pdomino.faces.terminal.pages.page import Page
from p2pdomino.faces.terminal.pages.picking import Picker, other_places, turn_keys
from p2pdomino.faces.terminal.pages.table_menu import TableMenu
from p2pdomino.i18n import phrase, sentences
from p2pdomino.i18n.translator import Translator
from p2pdomino.wire import commands
from p2pdomino.wire.limits import CHAT_LENGTH

_SAY, _MOVE, _SURE = phrase("Say:"), phrase("Move:"), phrase("Carry on here?")
_ENTER_DOES = {
    _SAY: phrase("send", context="key"),
    _MOVE: prompts.LABELS["play"],
    _SURE: phrase("answer", context="key"),
}
_DONE = KeyHint("q", phrase("done", context="key"), "q")
_GIVE = KeyHint("Esc", phrase("give a seat", context="key"), "escape")
_URGENT: dict[type, KeyHint] = {
    commands.GiveSeat: _GIVE,
    commands.GiveBack: _GIVE,
    commands.Decline: KeyHint("Esc", _ENTER_DOES[_SURE], "escape"),
    commands.StandIn: KeyHint("Esc", phrase("let a bot play", context="key"), "escape"),
    commands.CarryOn: KeyHint("Esc", phrase("go on without them", context="key"), "escape"),
}
_LONGEST_MOVE = 60


def _menu_key(scene: ViewModel) -> KeyHint:
    """Named for what somebody is waiting for. The page of the stranded has its own key for carrying on."""
    urgent = {type(act.intent) for act in scene.acts if act.urgent}
    if scene.page == "stranded":
        urgent.discard(commands.CarryOn)
    elif scene.live.host_gone and commands.CarryOn in urgent:
        return KeyHint("Esc", phrase("carry on here", context="key"), "escape")
    return next((key for kind, key in _URGENT.items() if kind in urgent), MENU)


class Room(Page):
    def __init__(self, client: ClientRunner, translator: Translator) -> None:
        self._client, self._translator = client, translator
        self._lobby, self._picker = LobbyControls(client, self._change_game), Picker(client)
        self._menu: TableMenu | None = None
        self._arranger: arranging.Arranger | None = None
        self._overlay: Overlay | None = None
        self._phones: phones.PhonesPage | None = None
        self._entry: LineEntry | None = None
        self._said = -math.inf

    @property
    def ticking(self) -> bool:
        return self._scene().ticking

    def _scene(self) -> ViewModel:
        scene = self._client.scene
        assert scene, "a room is shown only once its table has shown itself"
        if scene.closed:
            self._entry = None
        if scene.page != "playing" or not scene.hand:
            self._arranger = None
        return scene

    def asks_first(self) -> bool:
        scene = self._scene()
        if not scene.leaving or (self._menu and self._menu.asks_to_leave):
            return False
        self._menu = TableMenu(self._client, scene, TableMenu.leaving)
        return True

    def _change_game(self) -> None:
        self._menu = TableMenu(self._client, self._scene(), TableMenu.terms)

    def draw(self, canvas: Canvas) -> None:
        scene, now = self._scene(), self._client.clock()
        live = scene.live
        if self._menu:
            self._menu.draw(canvas)
            return
        if scene.review:
            review.draw_review(canvas, scene, scene.review, now)
            return
        chatty = live.stage == "lobby" or (len(live.players) < 4 and any(line.name for line in scene.talk))
        rows = min(6, max(1 + (chatty and canvas.height >= 24), (canvas.height - 18) // 7))
        rows = len(canvas.wrap(scene.note, canvas.width - 2, 3)) or rows
        body = canvas.part(0, 0, canvas.width, canvas.height - rows - 1)
        keys = self._draw_body(body, scene, now)
        if live.lost_since is not None:
            draw_lost(canvas, live, now - live.lost_since)
        elif live.paused:
            canvas.part(0, 0, canvas.width, 1, "call").centre(0, evening.paused(live))
        talk = canvas.part(0, body.height, canvas.width, rows)
        if scene.note:
            talk.part(0, 0, talk.width, rows, "call").paragraph(1, 0, scene.note)
        else:
            chrome.draw_talk(talk, scene.recent[-rows:])
        talk.button(0, 0, talk.width, rows, "pageup")
        if self._entry:
            canvas.buttons.clear()
            chrome.draw_typing(canvas, self._entry, _ENTER_DOES[self._entry.prompt])
        elif self._arranger:
            chrome.draw_keys(canvas, [*keys, LEAVE])
        else:
            menu = _menu_key(scene)
            keys = [*keys[:1], review.TAKE_BACK, *keys[1:]] if live.practice else keys
            keys = [*keys, *[CHAT] * (not (scene.closed or live.practice)), HELP]
            if any(key.key == "escape" for key in keys):
                chrome.draw_keys(canvas, [*keys, LEAVE])
            else:
                chrome.draw_keys(canvas, [*keys, BACK if scene.refused else menu], [LEAVE])

    def _draw_body(self, canvas: Canvas, scene: ViewModel, now: float) -> list[KeyHint]:
        table, playing = scene.table, scene.page == "playing"
        main = [enter_key(scene.main.label)] if scene.main else []
        if self._phones:
            return self._phones.draw(canvas)
        if scene.page == "stranded":
            links = scene.links
            invitation = (
                [phones.scan_again(scene), phones.SHOWS_CODE.format(key=phones.KEY), links.guests]
                if links
                else []
            )
            answer = phrase("Press Esc to answer.") if scene.live.claimed and scene.live.runs else None
            keys = draw_carry_on(canvas, table, scene.sentence, sentences(scene.remark, answer, *invitation))
            return [*keys, *[phones.PHONES] * bool(links)]
        if self._overlay:
            self._overlay.draw(canvas, table, scene.talk, scene.picked if playing else None)
            return self._overlay.keys()
        if scene.page == "lobby":
            self._lobby.draw(canvas, scene, now)
            return [*self._lobby.keys(table), *[phones.PHONES] * bool(scene.links)]
        if scene.page == "result":
            over = scene.live.stage == "over"
            change = phrase("Esc has other games.") if over and scene.main else None
            closes = scene.live.hosting and has_company(scene.live)
            leave = phrase("q closes the table.") if closes else phrase("q leaves.")
            prompt = sentences(scene.sentence, change, leave if over else None)
            draw_result(canvas, table, prompt, scene.tally if table.stage == "over" else None)
            return [
                *main,
                *[review.REVIEW] * scene.reviewable,
                *[_DONE] * (over or bool(table.practice)),
                TABLE,
                SCORES,
            ]
        if scene.page == "dealing" or not table.view:
            draw_dealing(canvas, table, scene.sentence, now)
            return main
        pick = Pick(scene.picked, sentences(scene.sentence, other_places(scene)), scene.tone)
        if self._arranger:
            pick = Pick(sentence=self._arranger.sentence, lifted=self._arranger.tile(scene))
        draw_table(canvas, scene, table.view, pick if playing else Pick(), now)
        if self._arranger:
            return arranging.KEYS
        if playing and scene.picked:
            return turn_keys(scene)
        return [*main, TABLE, SCORES] * playing

    def press(self, key: str) -> None:
        scene, client = self._scene(), self._client
        pasting = client.clock() < self._said + DRAWN.double_press
        if self._menu:
            self._menu.press(key)
            self._menu = None if self._menu.done else self._menu
        elif scene.review:
            client.act(review.intent_of(key, scene.review))
        elif self._entry:
            self._type(key, self._entry, scene)
        elif pasting and key in ("enter", "tab"):
            return
        elif (key == "/" or (pasting and len(key) == 1)) and not scene.closed:
            self._open(LineEntry(_SAY, key.strip("/"), longest=CHAT_LENGTH))
        elif self._arranger:
            if not self._arranger.press(key, scene):
                self._arranger = None
                client.act(intents.Dismiss())
        elif self._phones:
            self._phones = self._phones if self._phones.press(key) else None
        elif key == phones.KEY and scene.links:
            self._phones = phones.PhonesPage(scene.links)
        elif scene.page == "stranded" and key != "escape":
            if key in ("c", "C"):
                # It cannot be undone, and c is also a tile's letter.
                self._open(LineEntry(_SURE))
        elif self._overlay:
            self._overlay = self._overlay if self._overlay.press(key) else None
        elif key in OPENERS:
            self._overlay = Overlay(OPENERS[key], keys_at(scene), scene.tally)
            client.act(intents.Dismiss())
        elif key == "escape" and scene.refused:
            client.act(intents.Dismiss())
        elif key == "escape" and not (scene.page == "lobby" and self._lobby.is_busy):
            self._menu = TableMenu(client, scene, TableMenu.acts)
        elif key in arranging.SHIFTS and scene.page == "playing" and scene.hand:
            self._arranger = arranging.Arranger(client, scene)
        elif key == "backspace" and scene.live.practice:
            client.act(intents.TakeBack())
        elif scene.page in ("result", "last_tile"):
            if key in ("q", "Q") and (scene.live.stage == "over" or scene.live.practice):
                if not self.asks_first():
                    client.act(intents.LeaveTable())
            elif key in ("r", "R") and scene.reviewable:
                client.act(intents.AskReview())
            else:
                client.act(intents.DoMain() if key in ("enter", " ") else intents.Dismiss())
        elif scene.page != "lobby":
            if start := self._picker.typed_move(key, self._translator):
                self._open(LineEntry(_MOVE, start, longest=_LONGEST_MOVE))
            else:
                self._picker.press(key, scene)
        elif len(key) == 1 and key.isalpha() and not (self._lobby.is_busy and key in "xX"):
            self._open(LineEntry(_SAY, key, longest=CHAT_LENGTH))
        else:
            self._lobby.press(key, scene.table)

    def _open(self, entry: LineEntry) -> None:
        self._entry = entry
        self._client.act(intents.Dismiss())

    def _type(self, key: str, entry: LineEntry, scene: ViewModel) -> None:
        text, translator = entry.text.strip(), self._translator
        act = self._client.act
        # Backspace is often held down, and whoever then types on still means to chat.
        if key == "escape" or (key == "backspace" and not entry.text and entry.prompt != _SAY):
            self._entry = None
        elif key != "enter":
            entry.press(key)
        elif entry.prompt == _SAY:
            self._entry, self._said = None, self._client.clock()
            if text:
                act(commands.Say(text))
        else:
            self._entry = None
            if entry.prompt == _MOVE and text:
                act(commands.Play(notation(text, translator, scene.live.view, scene.perspective)))
            elif folded(text) in ("yes", folded(translator.say(YES))) and scene.page == "stranded":
                act(commands.CarryOn())
