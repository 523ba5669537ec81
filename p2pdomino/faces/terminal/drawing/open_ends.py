"""For a table too large for its room: the numbers that can be played on, each as half a tile."""

from collections import Counter

from p2pdomino.client.intents import PickEnd
from p2pdomino.faces.terminal.drawing.canvas import Canvas, width_of
from p2pdomino.faces.terminal.drawing.tiles import Sizes, draw_tile
from p2pdomino.i18n import phrase
from p2pdomino.rules import WILD, View


def draw_open_ends(canvas: Canvas, view: View, picked: str | None, sizes: Sizes) -> int:
    """At the foot of the canvas. Returns the rows that were used."""
    counts, translator = Counter(end.shows for end in view.ends), canvas.translator
    target = next((end.shows for end in view.ends if end.name == picked), None)
    size = sizes.wide
    width, height = size.columns + 2, size.box()[1]
    strip = canvas.part(0, canvas.height - height - 1, canvas.width, height + 1)
    heading = translator.say(phrase("Play on:")) + " "
    if width_of(heading) + (width + 1) * len(counts) > strip.width:
        heading = ""
    step = min(width + 5, (strip.width - width_of(heading)) // max(1, len(counts)))
    left = strip.put((strip.width - step * len(counts) - width_of(heading)) // 2, height // 2, heading)
    for place, number in enumerate(sorted(counts, key=lambda half: (half is WILD, half))):
        column = strip.part(left + place * step, 0, step, strip.height)
        x = (step - width) // 2
        draw_tile(column, x, 0, (str(number),), size, face="picked" if number == target else "ivory")
        ends = translator.say(phrase("{count} end", "{count} ends", count=counts[number]))
        if number == target:
            column.centre(height, "▲", "accent")
        elif counts[number] > 1 and width_of(ends) < step:
            column.centre(height, ends, "dim")
        end = picked if number == target else next(end.name for end in view.ends if end.shows == number)
        column.button(x, 0, width, strip.height, PickEnd(name=end))
    return strip.height
