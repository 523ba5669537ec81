"""The plain mode of the real program, through pipes and on a keyboard."""

import os
import re
import signal
import subprocess
import sys
from unittest import mock

from p2pdomino.faces.plain import console
from tests.faces.terminal.pty_program import ENTER, Program
from tests.programs import PATIENCE, started

SHORT = ("block", "--rule", "hand_size=2", "--rule", "rounds=1")
NASTY = "x\x1b[2J\x07\r<3 & {0} \u202eé李"


def start(*arguments, **env):
    """With pipes of bytes, so that a stray carriage return shows."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return started("-m", "p2pdomino", *arguments, env=os.environ | {"LC_ALL": "C.UTF-8"} | env, **pipes)


def piped(*arguments, typed="", **env):
    with start(*arguments, **env) as game:
        try:
            said, errors = game.communicate(typed.encode(), PATIENCE)
        finally:
            game.kill()
    assert (game.returncode, errors) == (0, b"")
    return said.decode()


def test_empty_lines_finish_a_match():
    said = piped("play", *SHORT, typed="table\nplayers\nscores\nrules\nhelp\n" + "\n" * 300)
    assert "Deal checked" in said
    assert "Match over" in said
    assert said.isascii()


def test_lines_typed_ahead_wait_for_their_turn_and_a_refusal_leaves_it_open():
    said = piped("play", "classic", typed="nonsense\n9-9\nhint\n\n")
    after = said.partition("Your turn")[2]
    assert re.search(r"(?s)That is not a move.*has no double nine.*Hint: .*You (laid|opened|drew)", after), (
        said
    )


def test_the_end_of_the_input_leaves():
    assert "Match over" not in piped("play", "draw")


def test_a_host_arranges_the_lobby_and_starts_by_typing():
    typed = "add easy\nadd\nadd\nremove 4\nswap 1 3\nlevel 2 strong\nswap 1 9\nstart\n"
    said = piped("host", "--port", 0, "--name", "Ann", typed=typed)
    assert "Seats: 1 Dot (steady bot), 2 Pip (strong bot), 3 Ann (you, host)." in said
    assert "Seats go from 1 to 3." in said
    assert "The match begins: Classic, 1 round, with Dot, Pip and Ann." in said


def test_a_table_without_a_seat_needs_no_input_and_ends_with_the_match():
    said = piped("host", *SHORT, "--port", 0, "--no-seat", "--bots", 2, "--players", 2)
    assert "Match over" in said


def test_the_start_screen_is_numbered_menus():
    assert "The match begins: Block, first to 100" in piped(typed="1\nblock\n\n")


def test_names_and_chat_are_inert_here_and_in_the_replay(tmp_path):
    record, chat = tmp_path / "match", NASTY.replace("\r", "")
    played = piped(
        "play", "classic", "--name", NASTY, "--record", record, typed=f"hand\n/{chat}\n" + "\n" * 99
    )
    for said in (played, piped("replay", record)):
        assert 'says: "x[2J<3 & {0} é李"' in said
        assert "Match over" in said
        assert not re.search("[\x1b\x07\r\u202e]", said)


def test_an_ascii_locale_gets_ascii():
    said = piped("play", "--name", "Zoë", LC_ALL="C")
    assert "Zoe" in said
    assert said.isascii()


def test_a_reader_that_goes_away_is_no_crash():
    with start("play", "draw") as game:
        game.stdout.readline()
        game.stdout.close()
        game.stdin.write(b"\n" * 99)
        game.stdin.flush()
        assert game.wait(60) == 0
        assert game.stderr.read() == b""


def test_the_plain_mode_does_not_load_prompt_toolkit():
    check = "import sys; from p2pdomino.faces.plain import app; exit('prompt_toolkit' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


def test_a_dumb_terminal_gets_a_whole_game_with_a_rematch_and_no_escape_codes():
    with Program("play", *SHORT, "--name", "Ann", env={"TERM": "dumb"}, size=(200, 100)) as game:
        game.see("Type rematch", pressing=ENTER)
        game.press("rematch", ENTER)
        game.see("(?s)Type rematch.*The match begins")
        game.process.send_signal(signal.SIGINT)
        assert game.ends() == 0
        assert b"\x1b" not in game.written
        assert b"Traceback" not in game.written


def test_a_first_run_asks_for_a_name_and_later_runs_use_it():
    with Program("host", "--plain", "--port", 0, first_run=True) as first:
        first.see("What should the others call you")
        first.press("  Zoë \r")
        first.see("1 Zoë")
    with Program("play", "--plain") as second:
        second.see("with Zoë and")
    assert "with Zoë and" in piped("play")


def test_a_password_is_asked_for_without_being_shown():
    with Program("host", "--plain", "--port", 0, "--password", "sesame", "--name", "Ann") as ann:
        address = ann.see(r"p2pdomino join (\S+)")[1]
        with Program("join", address, "--plain", "--name", "Bob") as bob:
            bob.see(r"Password\?")
            bob.press("sesame", ENTER)
            bob.see("Waiting for Ann")
            assert b"sesame" not in bob.written
            assert bob.restored


def test_ctrl_c_at_the_password_leaves_with_the_echo_restored():
    with Program("host", "--plain", "--port", 0, "--password", "sesame") as ann:
        address = ann.see(r"p2pdomino join (\S+)")[1]
        with Program("join", address, "--plain") as bob:
            bob.see(r"Password\?")
            bob.press("ses", "\x03")
            assert (bob.ends(), bob.restored) == (0, True)


def test_a_replay_steps_forward_and_back_on_a_keyboard(tmp_path):
    piped("play", *SHORT, "--record", tmp_path / "match", typed="\n" * 99)
    with Program("replay", tmp_path / "match", "--plain", size=(120, 60)) as replay:
        replay.see("Enter steps forward")
        replay.press("\r\rback\rall\rquit\r")
        assert replay.ends() == 0
        assert re.search(r"(?s)Pip holds.* opened .*Back at:.*Pip holds.*Match over", replay.text), (
            replay.text
        )


def test_a_stranded_guest_can_carry_on():
    terms = ("--plain", "--name", "Ann", "--port", 0, "--players", 2, "--grace-seconds", 1)
    with (
        Program("host", "draw", *terms) as ann,
        Program("join", ann.see(r"p2pdomino join (\S+)")[1], "--plain", "--name", "Bob") as bob,
    ):
        bob.see("Round 1")
        ann.process.kill()
        bob.see(r"Type\s+carry\s+on")
        bob.press("carry on\r")
        bob.see("(?s)void.*Your turn")


def test_a_terminal_gets_lines_broken_between_words():
    with Program("--plain", size=(41, 100), first_run=True) as game:
        game.see("call you")
        game.press("\r")
        game.see("New to dominoes")
        game.press("\r")
        game.see("Find a table(?s:.*)takes 1")
        assert {"dominoes", "friends.", "network", "playing.", "others"} <= set(game.text.split())


def test_ctrl_c_does_not_end_the_input_of_a_windows_console(monkeypatch):
    typed = iter(["", "quit\n"])
    keyboard = mock.mock_open()
    keyboard().readline.side_effect = lambda limit: next(typed)
    monkeypatch.setattr(console, "open", keyboard, raising=False)
    monkeypatch.setattr(console, "sys", mock.Mock(platform="win32"))
    assert next(console._input_lines()) == "quit"


def test_a_word_that_would_end_something_does_nothing_among_others():
    said = piped("play", "classic", typed="quit after this round\nfinish with 6-6\n" + "\n" * 60)
    assert "quit counts only on a line of its own" in said and "Deal checked" in said
