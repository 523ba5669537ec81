import random
import subprocess
import sys
import tomllib

import pytest

from p2pdomino.errors import BadInput
from p2pdomino.rules import GAMES, Rules
from tests.rules.setups import random_rules, usual_players

FILE = (
    '# Ann\u2019s caf\u00e9\ngame = "classic"\nhand_size = 6\nvoluntary_draw = false\ntie = "lightest_tile"\n'
)
MEANT = Rules.named("classic", hand_size=6, voluntary_draw=False, tie="lightest_tile")


@pytest.fixture
def load(tmp_path):
    def load(contents, game=None):
        path = tmp_path / "house.toml"
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return Rules.load(path, game)

    return load


@pytest.mark.parametrize("game", GAMES)
def test_saved_rules_are_toml_and_load_as_themselves(game, load):
    rules = random_rules(game, usual_players(game), random.Random(game))
    assert tomllib.loads(rules.to_toml()) == {"game": game, **rules.house}
    assert load(rules.to_toml()) == rules


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac-roman"]
)
def test_the_encoding_and_the_line_ends_make_no_difference(encoding, newline, load):
    assert load(FILE.replace("\n", newline).encode(encoding)) == MEANT


@pytest.mark.parametrize(
    "text",
    [
        FILE.upper(),
        FILE.title(),
        FILE.rstrip(),
        FILE.replace('"', ""),
        FILE.replace('"', "'"),
        FILE.replace('"classic"', "\u201cclassic\u201d"),
        FILE.replace("_", "-"),
        FILE.replace("_", " "),
        FILE.replace(" = ", ": "),
        FILE.replace(" = ", "="),
        FILE.replace(" = ", "\u00a0=\t"),
        FILE.replace("6", '"6"'),
        FILE.replace("6", "6.0"),
        *(FILE.replace("6", six) for six in ("0x6", "0o6", "0b1_10", "+6", "0_6", "6e0")),
        FILE.replace("6", "\uff16"),
        FILE.replace("6", "6  # it's quicker"),
        FILE.replace("false", "No"),
        FILE.replace("hand_size", '"hand_size"'),
        FILE.replace("\n", ",\n\n  "),
        "[rules]\n" + FILE,
        f"```toml\n{FILE}```",
        FILE + "\ufeff" + FILE,
        "\n".join(reversed(FILE.splitlines())),
    ],
)
def test_harmless_ways_of_typing_it_make_no_difference(text, load):
    assert load(text) == MEANT


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "cp1252", "cp1251", "shift_jis"])
@pytest.mark.parametrize(
    "note",
    [
        "\u20ac5",
        "\u041f\u0440\u0430\u0432\u0438\u043b\u0430",
        "\u00c6\u00d8 \u00b1\u00f7\u00a7\u00b6",
        "\u5bb6\u306e\u30eb\u30fc\u30eb",
        "\u5bb6 \x1b",
    ],
)
def test_a_short_file_is_read_however_odd_its_comment_looks(note, encoding, load):
    for end in ("", "\n"):
        text = f"game=draw # {note}\ntarget = 1_00{end}"
        assert load(text.encode(encoding, "replace")) == Rules.named("draw", target=100)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        'game = "ｄｒａｗ"',
        "game = ｄｒａｗ\n",
        "ｇａｍｅ＝ｄｒａｗ",
        "# Правила\ngame=draw",
        "game=draw # 家 \x1b",
    ],
)
def test_unicode_is_read_right_however_short_the_file(text, encoding, load):
    assert load(text.encode(encoding)) == Rules.named("draw")


def test_playing_loads_no_library():
    script = "import sys, p2pdomino as p; p.Round.deal('block', 2); exit('charset_normalizer' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_curly_quotes_are_read_in_windows_1252_too(load):
    assert load(FILE.replace('"classic"', "\u201cclassic\u201d").encode("cp1252")) == MEANT
    assert load("game = \u201cdraw\u201d\n".encode("cp1252")) == Rules.named("draw")


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        (FILE.replace("hand_size = 6", "hand_size"), "line 3: 'hand_size' is not a rule"),
        (FILE.replace("= 6", "="), "line 3"),
        (FILE.replace("= 6", "= 6 rounds = 2"), "line 3"),
        (FILE.replace('"classic"', '"classic'), "line 2"),
        (FILE.replace("6", "66").replace("\n", "\r\n"), "line 3: hand_size takes a number from 4 to 7"),
        (
            FILE.replace("hand_size", "hand_sze"),
            "line 3: Classic has no house rule 'hand_sze'. Did you mean hand_size?",
        ),
        (
            FILE.replace("classic", "clasic"),
            "line 2: There is no game called 'clasic'. Did you mean classic?",
        ),
        (FILE.replace("game", "gmae"), "line 2: There is no setting 'gmae'. Did you mean game?"),
        (FILE + "reserve = 2", "line 6: Classic has no house rule 'reserve'. It has hand_size"),
        (FILE + "Hand-Size = 5", "line 6: hand_size is already set to 6"),
        (FILE + "game = block", "line 6: These rules are for block, but the game is already classic"),
        (FILE + "[block]", "line 6"),
        (FILE + "\x1b[2J = 1", "line 6"),
        ("hand_size = 6", "names no game"),
        ("", "names no game"),
        ("#", "names no game"),
        (b"PK\3\4\0\0\xff", "not a text file"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
        (b"{\\rtf1 game = classic}", "not a text file"),
        (FILE.encode("utf-16")[:-1], "not a text file"),
        pytest.param("#" * 70_000, "too large", id="too large"),
    ],
)
def test_a_bad_file_is_refused_with_its_name_its_line_and_the_cause(contents, message, load):
    with pytest.raises(BadInput, match=r"house\.toml") as caught:
        load(contents)
    assert message in str(caught.value)
    assert str(caught.value).isprintable()


def test_a_file_need_not_name_a_game_that_is_given_but_must_not_name_another(load):
    assert load("hand_size = 6", "block") == Rules.named("block", hand_size=6)
    with pytest.raises(BadInput, match="for classic, but the game is already block"):
        load(FILE, "block")


@pytest.mark.parametrize("name", ["missing.toml", "."])
def test_a_file_that_cannot_be_read_says_so(name, tmp_path):
    with pytest.raises(BadInput, match="cannot be read"):
        Rules.load(tmp_path / name)
