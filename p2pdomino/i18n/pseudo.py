"""The made-up language: English with every letter marked, a third longer, between ⟦ and ⟧.

An ASCII letter that is left on a screen is therefore a user's text, or a sentence that was never translated.
"""

from string import ascii_letters

from p2pdomino.i18n import PLACE, VERBATIM, Template, in_english

_MARKED = str.maketrans(ascii_letters, "áƀçďéƒğĥíĵķļɱñóƥɋřšţúṽŵẋýžÁƁÇĎÉƑĞĤÍĴĶĻṀÑÓƤɊŘŠŢÚṼŴẊÝŽ")
_VOWELS = str.maketrans({vowel: vowel * 2 for vowel in "aeiou"})


def wording(source: Template, count: object) -> str:
    if source == VERBATIM:
        return source.text
    pieces = PLACE.split(in_english(source, count))
    pieces[::2] = [piece.translate(_VOWELS).translate(_MARKED) for piece in pieces[::2]]
    pieces[1::2] = [f"{{{place}}}" for place in pieces[1::2]]
    return f"⟦{''.join(pieces)}⟧"
