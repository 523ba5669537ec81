import pickle
import random

import pytest

from p2pdomino.errors import BadInput
from p2pdomino.i18n.languages import LANGUAGES
from p2pdomino.i18n.translator import Translator
from p2pdomino.rules import GAMES, Match, Rules, describe, house_rules, summary, variations
from tests.rules.setups import hand_sizes, random_rules, usual_players


@pytest.mark.parametrize("game", GAMES)
def test_rules_are_rebuilt_from_their_house_rules_their_repr_and_a_pickle(game):
    rng = random.Random(game)
    for _ in range(10):
        rules = random_rules(game, usual_players(game), rng)
        rebuilt = [
            Rules.named(rules.game, **rules.house),
            pickle.loads(pickle.dumps(rules)),
            eval(repr(rules)),
        ]
        assert {rules, *rebuilt} == {rules}


def test_rules_cannot_be_changed_in_place():
    rules = Rules.named("classic")
    rules.house["rounds"] = 5
    with pytest.raises(AttributeError):
        rules.players = (1,)
    assert rules.changed(rounds=5) != rules == Rules.named("classic", rounds=1)


@pytest.mark.parametrize("name", ["all-fives", "All Fives", "ALL_FIVES", "allfives", " 'all-fives' "])
def test_a_game_may_be_named_loosely(name):
    assert Rules.named(name).game == "all-fives"


@pytest.mark.parametrize(
    "house",
    [
        {"hand-size": "5", "Voluntary_Draw": "No", "TIE": "Lightest Tile"},
        {"Hand Size": '"5"', "voluntary_draw": 0, "tie": "'lightest-tile'"},
        {"hand_size": 5.0, "hand-size": " 05 ", "voluntary_draw": "off", "tie": "lightest_tile"},
    ],
)
def test_house_rules_may_be_given_as_typed(house):
    assert Rules.named("classic", **house).house == {
        "hand_size": 5,
        "rounds": 1,
        "voluntary_draw": False,
        "tie": "lightest_tile",
    }


@pytest.mark.parametrize(
    ("game", "house", "message"),
    [
        ("spiner", {}, "no game called 'spiner'. Did you mean spinner?"),
        ("chess", {}, "The games are classic, spinner, block"),
        ("classic", {"hand_sise": 5}, "Did you mean hand_size?"),
        ("classic", {"capicua": 5}, "'capicua'. It has hand_size, rounds, target, voluntary_draw and tie."),
        ("classic", {"tie": "shard"}, "tie takes shared or lightest_tile, not 'shard'. Did you mean shared?"),
        ("classic", {"voluntary_draw": "maybe"}, "takes true or false"),
        ("classic", {"rounds": True}, "not true"),
        ("classic", {"rounds": "-1"}, "from 1 to 100"),
        ("block", {"target": "1.000"}, "not '1.000'"),
        ("draw", {"reserve": False}, "takes 0 or 2"),
        ("classic", {"hand_size": 5, "hand-size": 6}, "given twice"),
        ("all-fives", {"teams": True, "hand_size": 8}, "4 hands of 8 need 32 tiles"),
    ],
)
def test_a_mistake_is_refused_with_what_would_do(game, house, message):
    with pytest.raises(BadInput) as caught:
        Rules.named(game, **house)
    assert message in str(caught.value)


JUNK = [None, [], {}, b"5", 5.5, float("nan"), float("inf"), 10**5_000, "9" * 10_000, "\x1b[2J", "\u00b2", ""]


@pytest.mark.parametrize("junk", JUNK, ids=range(len(JUNK)))
def test_junk_of_any_type_gets_a_short_and_inert_refusal(junk):
    attempts = [lambda: Rules.named(junk), lambda: Rules.named("classic").check_players(junk)]
    attempts += [
        lambda name=name: Rules.named("classic", **{name: junk})
        for name in ("rounds", "tie", "voluntary_draw", "game", "cls")
    ]
    if isinstance(junk, str):
        attempts.append(lambda: Rules.named("classic", **{junk: 1}))
    for attempt in attempts:
        with pytest.raises(BadInput) as caught:
            attempt()
        assert str(caught.value).isprintable()
        assert len(str(caught.value)) < 300


@pytest.mark.parametrize(
    ("rules", "players", "message"),
    [
        (Rules.named("block"), 5, "Block is for 2 to 4 players, not 5."),
        (Rules.named("cuban"), 2, "Cuban is for 4 players, not 2."),
        (Rules.named("all-fives", teams=True), 3, "All Fives in teams is for 4 players, not 3."),
    ],
)
def test_a_wrong_number_of_players_is_told_the_right_ones(rules, players, message):
    with pytest.raises(BadInput, match=message):
        Match(rules, players)


@pytest.mark.parametrize("game", GAMES)
def test_every_game_takes_a_hand_size(game):
    assert set(hand_sizes(game, hand_size=4).values()) == {4}


def test_rounds_or_a_target_replaces_the_usual_end_and_both_together_stand():
    block = Rules.named("block")
    limits = [
        block.changed(rounds=3),
        block.changed(rounds=3).changed(rounds="none"),
        block.changed(rounds=3, target=50),
    ]
    assert [(rules.rounds, rules.target) for rules in limits] == [(3, None), (None, 100), (3, 50)]


def test_a_target_cannot_take_a_game_past_its_last_double():
    assert Rules.named("spinner", target=10_000).rounds == 10


@pytest.mark.parametrize("game", GAMES)
def test_every_choice_on_offer_can_be_set_and_changes_the_description(game):
    usual = Rules.named(game)
    assert not any("(house rule)" in str(text) for text in describe(usual))
    for place, rule in enumerate(house_rules(usual)):
        assert rule.value == rule.default
        assert rule.value in rule.choices
        for choice in rule.choices:
            rules = usual.changed(**{rule.name: choice})
            assert house_rules(rules)[place].value == choice
            if choice != rule.default and rule.name != "hand_size":
                assert describe(rules) != describe(usual)


def test_a_value_that_is_not_a_suggested_one_joins_the_choices():
    target = next(rule for rule in house_rules(Rules.named("block", target=61)) if rule.name == "target")
    assert target.choices[:3] == (50, 61, 100)


def test_a_description_marks_house_rules_and_our_own_decisions():
    text = list(map(str, describe(Rules.named("classic", hand_size=6), players=3)))
    assert [line for line in text if "(house rule)" in line] == ["3 players take 6 tiles each. (house rule)"]
    assert "If opponents tie on that, the win is shared. (our decision)" in text


@pytest.mark.parametrize("game", GAMES)
def test_every_other_value_of_a_house_rule_has_its_text(game):
    rules = Rules.named(game)
    told = list(variations(rules))
    assert all(each.added or each.dropped for each in told)
    for rule in house_rules(rules)[3:]:
        values = {each.value for each in told if each.rule.name == rule.name}
        assert values if rule.numbers else values == set(rule.choices) - {rule.default}


def test_a_variation_says_which_rule_it_replaces():
    tie = next(each for each in variations(Rules.named("block")))
    assert str(tie.phrase).startswith("In place of rule 8: Between equally light opponents")


def test_a_summary_is_one_line():
    assert str(summary(Rules.named("draw"))) == "Draw, first to 100"
    assert str(summary(Rules.named("spinner", rounds=3, opening_arms=4))) == "Spinner, 3 rounds, 1 house rule"


@pytest.mark.parametrize("language", LANGUAGES)
def test_any_name_that_is_shown_is_taken(language):
    say = Translator(language).say
    for rules in map(Rules.named, GAMES):
        assert Rules.named(say(rules.title_phrase)) == rules
        for rule in house_rules(rules):
            for value in rule.choices:
                shown = {say(rule.label): say(rule.spoken(value))}
                assert rules.changed(**shown) == rules.changed(**{rule.name: value})


def test_muggins_is_all_fives_without_the_four_way_double(tmp_path):
    (path := tmp_path / "house.toml").write_text('game = "muggins"')
    assert Rules.load(path) == Rules.named("all-fives", four_way=False)
    assert Rules.named("Muggins", target=50) == Rules.named("all-fives", four_way=False, target=50)
