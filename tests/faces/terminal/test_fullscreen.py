"""The real program in a pseudo-terminal."""

import re
import signal
import sys
import time

import pytest

if sys.platform == "win32":
    pytest.skip("needs a pseudo-terminal", allow_module_level=True)

from p2pdomino.screens.settings import Display
from p2pdomino.screens.start.home import Home
from tests.faces.terminal.pty_program import (
    BRISK,
    CTRL_C,
    DOWN,
    ENTER,
    ESC,
    LEFT,
    PATIENCE,
    RIGHT,
    TAB,
    Program,
)
from tests.net.test_discovery import on_linux

SHORT = ("block", "--rule", "hand_size=2", "--rule", "rounds=1")
NASTY = "x\x1b[2J\x1b]0;owned\x07\r\n<3 & {0} \u202eé李"


def hosting(*arguments, **terminal):
    return Program("host", "--port", 0, "--name", "Ann", *arguments, **terminal)


def address_of(host):
    return host.see(r"p2pdomino join (\S+)")[1]


def test_enter_alone_goes_from_the_start_screen_to_the_end_of_a_match():
    with Program(python=BRISK, first_run=True) as game:
        game.see("What should the others call you")
        game.press("Zoë", ENTER)
        game.see("New to dominoes")
        game.press(ENTER)
        game.see("Your name +Zoë")
        game.see("Match over", pressing=ENTER)
        assert "Deal checked" in game.text
        assert b"\a" in game.written
        game.press("q")
        game.see("My matches")
        game.press(DOWN, DOWN, DOWN, ENTER, ENTER, ENTER)
        game.see("Match over", pressing=DOWN)
        game.press("q")
        game.see("Review for Zoë")
        game.press(CTRL_C)
        assert game.ends() == 0
        assert game.restored
        assert "resume" not in game.parting_words


def test_a_lesson_from_the_start_screen_comes_back_to_it():
    with Program(python=BRISK) as game:
        game.see("Learn to play")
        game.press(DOWN, DOWN, DOWN, ENTER, ENTER)
        game.see("Welcome!")
        game.press(ESC)
        game.see("Stop practising")
        game.press(DOWN, ENTER)
        game.see("Stop here")
        game.press(DOWN, ENTER)
        game.see("Play against bots")


def test_a_window_shrunk_to_one_cell_says_so_on_the_way_and_recovers():
    with Program("play", "spinner") as game:
        game.see("YOUR TURN")
        game.resize(40, 10)
        game.see("too small")
        game.resize(1, 1)
        game.read(0.3)
        game.press(RIGHT, "?", "?")
        game.resize(160, 50)
        game.see("(?s)Spinner.*●.*Ctrl-C leave")


def test_chat_that_arrives_while_typing_disturbs_nothing():
    with hosting() as ann, Program("join", address_of(ann), "--name", "Bob") as bob:
        bob.see("Waiting for Ann")
        ann.press("/half a th")
        ann.see("Say: half a th")
        bob.press("/hello", ENTER)
        ann.see("Bob: hello")
        assert ann.text.splitlines()[ann.screen.cursor.y][: ann.screen.cursor.x].endswith("Say: half a th")
        ann.press("ought", ENTER)
        bob.see("Ann: half a thought")


@pytest.mark.parametrize("ending", ["ctrl-c", signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_however_it_is_stopped_the_terminal_is_restored(ending):
    with Program("play", "draw") as game:
        game.see("boneyard")
        if ending == "ctrl-c":
            game.press(CTRL_C)
        else:
            game.process.send_signal(ending)
        assert game.ends() == 0
        assert game.restored
        assert b"Traceback" not in game.written
        assert "p2pdomino resume" in game.parting_words


def test_a_closed_terminal_ends_the_program():
    with Program("play", "draw") as game:
        game.see("boneyard")
        game.hang_up()
        assert game.process.wait(30) == 0


def test_a_bug_in_a_page_is_shown_after_the_terminal_is_restored():
    broken = (
        "from p2pdomino.faces.terminal.pages.screen import ScreenPage; ScreenPage.press = lambda *_: 1 / 0;"
        "from p2pdomino.cli import main; main()"
    )
    with Program(python=("-c", broken)) as game:
        game.see("Play against bots")
        game.press(ENTER)
        assert game.ends() == 1
        assert game.restored
        assert "ZeroDivisionError" in game.parting_words


def test_a_failed_audit_is_shown_until_enter_and_then_ends_with_code_1():
    cheated = (
        "import p2pdomino.net.connection as c, p2pdomino.errors as e, p2pdomino.cli as cli\n"
        "async def fail(_): raise e.CheckFailed('The host stacked the deal.')\n"
        "c.Connection.__anext__ = fail; cli.main()"
    )
    with Program("play", python=("-c", cheated)) as game:
        game.see("(?s)The audit failed.*The host stacked the deal")
        game.press(ENTER)
        assert game.ends() == 1
        assert "The host stacked the deal." in game.parting_words


@pytest.mark.parametrize(("flags", "env"), [(["--ascii"], {}), ([], {"LC_ALL": "C"})])
def test_ascii_is_used_when_asked_for_or_when_the_locale_has_nothing_else(flags, env):
    with Program("play", "all-fives", *flags, env=env) as game:
        game.see("YOUR TURN")
        assert "+---" in game.text
        assert game.written.isascii()


def test_no_color_draws_outlines_and_sends_no_colour():
    with Program("play", "draw", env={"NO_COLOR": "1"}) as game:
        game.see("YOUR TURN")
        assert "─┬─" in game.text or "═╤═" in game.text
        assert not re.search(rb"\x1b\[[0-9;]*\b[349][0-8]\b[0-9;]*m", game.written)


def test_sixteen_colours_are_kept_to_and_the_mouse_reports_no_motion():
    with Program(env={"TERM": "xterm-16color"}) as game:
        game.see("Your name +Sam")
        assert b"38;5;" not in game.written
        assert b"?1003h" not in game.written
        game.press("\x1b[<35;5;5M")
        assert not game.read(0.2)


def test_ctrl_z_gives_the_shell_back_and_fg_redraws():
    with Program(python=("-c", "import os; os.execvp('sh', ['sh', '-i'])"), env={"PS1": "shell> "}) as shell:
        shell.press(f"{sys.executable} -m p2pdomino", ENTER)
        shell.see("Your name +Sam")
        shell.press("\x1a")
        shell.see("Stopped|Suspended")
        assert re.search("Stopped|Suspended", shell.parting_words)
        shell.screen.reset()
        shell.press("fg", ENTER)
        shell.see("Your name +Sam")
        shell.press(CTRL_C)
        shell.see("shell> ")


def test_the_mouse_works_from_the_start_screen():
    with Program() as game:
        game.see("Host a table")
        y = next(y for y, line in enumerate(game.text.splitlines()) if "Host a table" in line)
        game.click(10, y)
        game.see("Which game")
        game.press(ESC)
        game.see("Find a table")


def test_names_and_chat_are_inert_on_the_screen_and_in_the_replay(tmp_path):
    record = tmp_path / "match"
    with (
        hosting(*SHORT, "--record", record, python=BRISK) as ann,
        Program("join", address_of(ann), "--name", NASTY, "--bot", "easy"),
    ):
        ann.see("2 players")
        ann.press(ENTER)
        ann.see("YOUR TURN|Match over")
        ann.press("/", f"\x1b[200~{NASTY}\x1b[201~", ENTER)
        ann.see("Ann: .*" + re.escape("<3 & {0} é李"))
        ann.see("Match over", pressing=ENTER)
        assert not ann.screen.title
        assert "\u202e".encode() not in ann.written
    with Program("replay", record) as replay:
        replay.see("Step 1 of")
        replay.press(RIGHT, RIGHT, RIGHT, LEFT)
        replay.see("Step 3 of")
        replay.see("Deal checked", pressing=DOWN)
        assert not replay.screen.title
        assert "\u202e".encode() not in replay.written
        replay.press("q")
        assert replay.ends() == 0


def test_a_table_is_found_asks_for_its_password_and_is_joined():
    with hosting("--password", "sesame", "--name", "Findable") as ann:
        address = address_of(ann)
        with Program("join", "--name", "Bob") as bob:
            bob.see("Findable.*Classic, 1 of 7 seats, password")
            bob.see(f"Joins the table at {address}", pressing=DOWN)
            bob.press(ENTER)
            bob.see("► Password")
            bob.press("sesame", ENTER)
            ann.see("2  Bob")
            assert b"sesame" not in bob.written


def test_a_guest_whose_host_is_killed_in_the_lobby_may_carry_it_on():
    with hosting("--grace-seconds", 1) as ann, Program("join", address_of(ann), "--name", "Bob") as bob:
        bob.see("Waiting for Ann")
        ann.process.kill()
        bob.see("Esc carry on here")
        bob.press(ESC)
        bob.see("opens the next lobby")
        bob.press(ENTER)
        bob.see("Bob +you, host")


def test_a_guest_whose_host_closes_the_first_lobby_gets_a_sentence_and_a_working_terminal():
    with hosting("--grace-seconds", 1) as ann, Program("join", address_of(ann), "--name", "Bob") as bob:
        bob.see("Waiting for Ann")
        ann.process.send_signal(signal.SIGINT)
        assert bob.ends() == 4
        assert bob.restored
        assert re.search(r"(host|table).*\.$", bob.parting_words)
        assert "Traceback" not in bob.parting_words


def test_a_guest_whose_host_quits_mid_round_is_handed_the_table():
    with hosting("draw", "--players", 2) as ann, Program("join", address_of(ann), "--name", "Bob") as bob:
        bob.see("boneyard")
        ann.press(CTRL_C)
        ann.see("a bot plays your tiles")
        ann.press(CTRL_C)
        assert ann.ends() == 0
        bob.hurry()
        bob.see("Ann .*(away|bot stands in)")


def test_a_guest_whose_host_is_killed_mid_round_may_carry_on():
    with (
        hosting(*SHORT, "--players", 2, "--grace-seconds", 1) as ann,
        Program("join", address_of(ann), "--name", "Bob", python=BRISK) as bob,
    ):
        bob.see("Round 1")
        ann.process.kill()
        bob.see("Wait, or carry on here")
        bob.press("cyes", ENTER)
        bob.see("Match over", pressing=ENTER)
        assert "1 void round" in bob.text


def test_the_final_scores_stay_when_the_host_quits_after_the_match():
    with (
        hosting(*SHORT, "--players", 2, "--turn-seconds", 1, python=BRISK) as ann,
        Program("join", address_of(ann), "--name", "Bob") as bob,
    ):
        # A terminal that nobody reads fills up, and holds its program still.
        deadline = time.monotonic() + PATIENCE
        while not all("Match over" in each.text for each in (ann, bob)):
            assert time.monotonic() < deadline, bob.text
            ann.read(0.05)
            bob.read(0.05)
        ann.press("q")
        assert ann.ends() == 0
        bob.see("(?s)Match over.*closed by Ann")
        bob.press("q")
        assert bob.ends() == 0


def test_the_final_scores_are_shown_although_a_scripted_host_exits_at_once():
    with (
        hosting(*SHORT, "--players", 2, "--bot", "easy") as ann,
        Program("join", address_of(ann), "--name", "Bob", python=BRISK) as bob,
    ):
        bob.see("(?s)Match over.*closed by Ann", pressing=ENTER)


@on_linux
def test_a_latecomer_from_the_start_screen_watches_and_waits(monkeypatch):
    # An address of its own, so that the list shows no other test's table.
    monkeypatch.setenv("P2PDOMINO_BIND", "127.0.0.45")
    with hosting("draw", "--bots", 1, "--password", "sesame") as ann, Program() as late:
        address = address_of(ann)
        ann.press(ENTER)
        ann.see("boneyard")
        late.see("Your name +\\w")
        late.press(DOWN, DOWN, ENTER)
        late.see(f"Joins the table at {address}", pressing=DOWN)
        late.press(ENTER)
        late.see("► Password")
        assert "--password" not in late.text
        late.press("sesame", ENTER)
        late.see("Watch, and wait for a seat")
        late.press(ENTER)
        late.see("You are watching until")
        ann.see("Esc give a seat")


def test_a_busy_port_is_one_sentence_on_a_working_terminal():
    with hosting() as ann:
        port = address_of(ann).rpartition(":")[2]
        with Program("host", "--port", port) as second:
            assert second.ends() == 3
            assert second.restored
            assert port in second.parting_words
            assert "--port" in second.parting_words


def test_a_rematch_brings_everyone_back_to_the_lobby():
    with (
        hosting(*SHORT, "--bots", 1, python=BRISK) as ann,
        Program("join", address_of(ann), "--watch") as watcher,
    ):
        watcher.see("You are watching")
        ann.see("Match over", pressing=ENTER)
        watcher.see("(?s)Match over.*Deal checked")
        ann.see("Start the match", pressing=ENTER)
        watcher.see("Waiting for Ann")


def test_what_is_patched_key_by_key_is_what_a_fresh_drawing_gives():
    def cells(screen):
        return [[screen.buffer[y][x][:3] for x in range(screen.columns)] for y in range(screen.lines)]

    with Program("play", "mexican-train", "--name", "李小龍", "--bots", 3, python=BRISK) as game:
        game.see("Enter (plays|draws)")
        for key in (RIGHT, "?", DOWN, DOWN, "=", TAB, TAB, "/", "李é" * 40, "\x15", "x"):
            game.press(key)
            game.read(0.1)
        game.see("Say: x ")
        patched = cells(game.screen)
        game.press("\x0c")
        assert game.read(30)
        game.see("Say: x ")
        assert cells(game.screen) == patched


def test_a_match_that_was_left_is_resumed_from_the_start_screen():
    with Program("play", "draw", "--name", "Ann") as game:
        game.see("boneyard")
        game.process.kill()
    with Program() as game:
        game.see("Resume a match +Draw, round 1")
        game.press(DOWN, DOWN, DOWN, ENTER)
        game.see("(?s)Ann's table: Draw.*YOUR TURN")


def test_somebody_who_has_just_left_friends_finds_resume_under_the_cursor(programs):
    ann = programs.host("ann", "draw", "--players", 2)
    with Program("join", ann.address) as game:
        game.see("boneyard")
        game.press(CTRL_C, CTRL_C)
        assert game.ends() == 0
    with Program() as game:
        game.see("► Resume a match")
        game.press(ENTER)
        assert ann.expect("notice", code="back")["seat"] == 1


def test_the_start_screen_hosts_a_second_table_although_the_usual_port_is_taken():
    with Program() as first, Program() as second:
        for game in (first, second):
            game.see("Host a table")
            game.press(DOWN, ENTER, ENTER, ENTER)
        assert address_of(first) != address_of(second)


def test_the_looks_that_were_kept_are_drawn_and_a_bell_that_is_off_stays_silent():
    Home().apply(Display(contrast=True, pips="pictures", sound=False))
    with Program("play", *SHORT, python=BRISK) as game:
        game.see("[○▲■◆♪]")
        assert game.screen.buffer[0][0].bg == "000000"
        game.see("Match over", pressing=ENTER)
        assert b"\a" not in game.written
