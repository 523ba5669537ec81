"""House rules: what each may be set to, and reading a value however it was typed."""

import re
from collections.abc import Callable, Iterable, Mapping
from operator import index
from typing import Final, NamedTuple
from unicodedata import combining, normalize

from p2pdomino.errors import BadInput
from p2pdomino.i18n import Phrase, Text, one_of, phrase, sentences
from p2pdomino.i18n.languages import LANGUAGES
from p2pdomino.i18n.translator import Translator
from p2pdomino.i18n.values import quoted

Value = str | int | bool
House = Mapping[str, Value]

# Two words that mean "not set". A rule that has one of them is left out of `Rules.house`.
AUTO: Final = "auto"
NONE: Final = "none"

QUOTES = "\"'`\u2018\u2019\u201a\u201c\u201d\u201e\u00ab\u00bb"
_TRUTH: dict[Value, bool] = {
    **dict.fromkeys(("true", "yes", "on", "y", 1), True),
    **dict.fromkeys(("false", "no", "off", "n", 0), False),
}
_LONGEST_WORD = 60

# By how a rules file spells them. A game adds words of its own with `label_values`.
_VALUE_LABELS = {
    "true": phrase("yes", context="house rule"),
    "false": phrase("no", context="house rule"),
    "none": phrase("none", context="house rule"),
    "shared": phrase("share the win", context="house rule"),
    "nobody": phrase("nobody wins", context="house rule"),
    "lightest_tile": phrase("lightest tile wins", context="house rule"),
    "rotate": phrase("each in turn", context="house rule"),
    "winner": phrase("the last winner", context="house rule"),
    "opponents": phrase("the losers' hands", context="house rule"),
    "all": phrase("all four hands", context="house rule"),
    "player": phrase("lightest hand wins", context="house rule"),
    "team": phrase("lightest team wins", context="house rule"),
    "one": phrase("one tile", context="house rule"),
    "until_playable": phrase("until one fits", context="house rule"),
    "pips": phrase("their pips", context="house rule"),
    "chain": phrase("as many as fit", context="house rule"),
    "next": phrase("blocker against the next player", context="house rule"),
    "lot": phrase("drawn by lot", context="house rule"),
    "highest_double": phrase("highest double", context="house rule"),
}


class HouseRule(NamedTuple):
    """One thing that a table may agree to change."""

    name: str
    label: Phrase
    help: Phrase
    default: Value
    choices: tuple[Value, ...]  # all that it takes, or with `numbers` some that are worth suggesting
    numbers: range = range(0)
    value: Value = NONE  # the one in force, filled in by `house_rules`
    usual: Phrase = phrase("the usual", context="hand size")  # what AUTO means

    def takes(self, word: Callable[[Value], Text]) -> Phrase:
        """The values that it takes, as they are `spelt` or `spoken`."""
        options = [word(choice) for choice in self.choices if choice not in self.numbers or not self.numbers]
        if not self.numbers:
            return one_of(options)
        number = phrase("a number from {first} to {last}", first=self.numbers[0], last=self.numbers[-1])
        return one_of([number, *options])

    def spoken(self, value: Value) -> Text:
        """A value as a screen shows it. A word that has no label is shown as it is spelt."""
        return self.usual if value == AUTO else _VALUE_LABELS.get(spelt(value), str(value))

    def with_choices(self, *choices: Value) -> "HouseRule":
        """The same rule for another game, with these values, the default first."""
        return self._replace(default=choices[0], choices=choices)

    def read(self, given: object) -> Value:
        value = _plain(given)
        if isinstance(self.default, bool):
            if value in _TRUTH:
                return _TRUTH[value]
        elif value is not None and not isinstance(value, bool):
            if isinstance(value, int) and value in self.numbers:
                return value
            for choice in self.choices:
                if value == (folded(choice) if isinstance(choice, str) else choice):
                    return choice
        for choice in self.choices:
            if (
                isinstance(given, str)
                and isinstance(label := self.spoken(choice), Phrase)
                and is_called(given, label)
            ):
                return choice
        words = [choice for choice in self.choices if isinstance(choice, str)]
        takes = phrase("{rule} takes {values}, not {given}.")
        wrong = takes.format(rule=self.name, values=self.takes(spelt), given=quoted(given))
        raise BadInput(sentences(wrong, suggestion(given, words)))


def choice(name: str, label: Phrase, help: Phrase, *choices: Value) -> HouseRule:
    """A rule that takes one of a few values, the default first."""
    return HouseRule(name, label, help, choices[0], choices)


def label_values(**labels: Phrase) -> None:
    """Say how menus show the words that a game's house rules take."""
    _VALUE_LABELS.update(labels)


def spelt(value: Value) -> str:
    return str(value).lower()


def unquoted(text: str) -> str:
    return text.strip().strip(QUOTES).strip()


def folded(text: str) -> str:
    """A name without the differences that mean nothing: case, quotes, and what stands between its words."""
    return re.sub(r"[-_\s\u2010-\u2015]", "", unquoted(text).casefold())


def is_called(given: str, label: Phrase) -> bool:
    """Whether that is how some language shows the label, with or without its accents."""
    names = (name for language in LANGUAGES for name in Translator(language).synonyms(label))
    return _bare(given[:_LONGEST_WORD]) in map(_bare, names)


def _bare(text: str) -> str:
    return "".join(letter for letter in normalize("NFKD", folded(text)) if not combining(letter))


def suggestion(given: object, names: Iterable[str]) -> Phrase | None:
    """'Did you mean ...?', if one of the names is close."""
    from difflib import get_close_matches  # only a mistake pays for loading it

    if not isinstance(given, str):
        return None
    by_fold = {folded(name): name for name in names}
    close = get_close_matches(folded(given[:_LONGEST_WORD]), by_fold, n=1, cutoff=0.7)
    return phrase("Did you mean {name}?", name=by_fold[close[0]]) if close else None


def whole(given: object) -> int | None:
    """An integer of any type, such as NumPy's, as a plain one. True and False are no numbers."""
    try:
        return None if isinstance(given, bool) else int(index(given))  # type: ignore[arg-type]
    except TypeError:
        return None


def _plain(given: object) -> Value | None:
    if isinstance(given, bool):
        return given
    if (integer := whole(given)) is not None:
        return integer
    if isinstance(given, float):
        return int(given) if given.is_integer() else None
    if not isinstance(given, str) or len(given) > _LONGEST_WORD:
        return None
    text = unquoted(given)
    # One or two zeros after a point are a whole number. Three may be a thousand, so they are not guessed at.
    if number := re.fullmatch(r"([-+]?\d+(?:_\d+)*)(?:[.,]00?)?", text):
        return int(number[1])
    if re.fullmatch(r"0(x[0-9a-f]+(_[0-9a-f]+)*|o[0-7]+(_[0-7]+)*|b[01]+(_[01]+)*)", text.lower()):
        return int(text, 0)
    if re.fullmatch(r"[-+]?\d+(\.\d+)?e[-+]?\d+", text.lower()):
        return _plain(float(text))
    return None if re.search(r"\d", text) else folded(text)
