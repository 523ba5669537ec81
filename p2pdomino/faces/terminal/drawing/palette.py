"""The colours. All are among xterm's 256, and none is ever the only signal.

Tiles, felt and bars bring their own background. What stands on the terminal's own background is a
middle tone, which can be read on black and on white.
"""

_NUMBERS = (
    "#585858",  # 0 grey
    "#0087af",  # 1 sky
    "#008700",  # 2 green
    "#d70000",  # 3 red
    "#875f00",  # 4 brown
    "#0000d7",  # 5 blue
    "#d75f00",  # 6 orange
    "#af00af",  # 7 magenta
    "#005f5f",  # 8 teal
    "#5f00af",  # 9 violet
    "#d7005f",  # 10 pink
    "#870000",  # 11 maroon
    "#5f8700",  # 12 olive
)
_FACES = {
    "ivory": "#ffffd7",
    "picked": "#ffd75f",
    "newest": "#afffff",
    "idle": "#b2b2b2",
    "shaded": "#d7d7af",
}

_USUAL = {
    "bold": "bold",
    "dim": "#808080",
    "accent": "#0087d7 bold",
    "good": "#00875f bold",
    "warn": "#d75f00 bold",
    "bar": "bg:#303030 #eeeeee",
    "bar dim": "#b2b2b2",
    "bar accent": "#ffd75f",
    "call": "bg:#ffd75f #000000 bold",
    "alarm": "bg:#af0000 #ffffff bold",
    "code": "bg:#ffffff #000000",
    "code-dark": "bg:#000000",
    "felt": "bg:#005f00 #eeeeee",
    "felt dim": "#87af87",
    "felt accent": "#ffd75f",
    "felt warn": "#ffaf87",
    "rack": "bg:#303030 #eeeeee",
    "rack dim": "#8a8a8a",
    "rack accent": "#ffd75f",
    **{f"{name}-edge": colour for name, colour in _FACES.items()},
    **{f"{name}-face": f"bg:{colour} #6c6c6c" for name, colour in _FACES.items()},
    **{f"n{number}": f"{colour} bold" for number, colour in enumerate(_NUMBERS)},
    **{f"filled-{number}": f"bg:{colour} #ffffff bold" for number, colour in enumerate(_NUMBERS)},
    "wild": "#000000 bold",
}
_STARK_FACES = {"ivory": "#ffffff", "picked": "#ffff00", "newest": "#00ffff", "shaded": "#ffffff"}
_STARK = {
    **dict.fromkeys(("", "bar", "felt", "rack"), "bg:#000000 #ffffff"),
    **dict.fromkeys(("dim", "bar dim", "felt dim", "rack dim"), "#ffffff"),
    **dict.fromkeys(("accent", "bar accent", "felt accent", "rack accent"), "#ffff00 bold"),
    **dict.fromkeys(("warn", "felt warn"), "#ffaf5f bold"),
    "good": "#00ff00 bold",
    "call": "bg:#ffff00 #000000 bold",
    **{f"{name}-edge": colour for name, colour in _STARK_FACES.items()},
    **{f"{name}-face": f"bg:{colour} #000000" for name, colour in _STARK_FACES.items()},
    "idle-face": f"bg:{_FACES['idle']} #000000",
    **{f"n{number}": "#000000 bold" for number in range(len(_NUMBERS))},
}

# Mapping those to the nearest of 16 gives red on brown and black on black. So with few colours, or none,
# everything stands on the terminal's own background, and the bars that call for attention are reversed.
_BASIC_NUMBERS = ("", "ansicyan", "ansigreen", "ansired", "ansiyellow", "ansibrightblue", "ansimagenta")
_BASIC = {
    "bold": "bold",
    "accent": "ansicyan bold",
    "good": "ansigreen bold",
    "warn": "ansired bold",
    "call": "ansidefault reverse bold",
    "code": "bg:ansiwhite ansiblack",
    "code-dark": "bg:ansiblack",
    "alarm": "ansired reverse bold",
    "picked-edge": "ansicyan bold",
    **{f"n{number}": f"{_BASIC_NUMBERS[number % 7]} bold" for number in range(len(_NUMBERS))},
    **{f"filled-{number}": f"{_BASIC_NUMBERS[number % 7]} reverse bold" for number in range(len(_NUMBERS))},
}
_STARK_BASIC = {
    name: "bold"
    for name in _BASIC
    if name not in ("call", "alarm") and not name.startswith(("code", "filled"))
}


def palette(*, solid: bool, contrast: bool) -> dict[str, str]:
    """`solid`: there are at least 256 colours."""
    usual, stark = (_USUAL, _STARK) if solid else (_BASIC, _STARK_BASIC)
    # A colour for a blank cell, which shows nothing but stops the renderer from trimming the row there.
    styles = usual | (stark if contrast else {}) | {"blank": "ansiblue"}
    # The last rule that matches wins, so the one for everything goes first.
    return {"": ""} | styles
