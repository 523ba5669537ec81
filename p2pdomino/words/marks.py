"""The words on the table itself, beside the tiles."""

from p2pdomino.geometry import Mark
from p2pdomino.phrases import Text, joined, phrase, plural, template
from p2pdomino.rules import Line, Trains, Tree, View
from p2pdomino.words.moves import count_sum, wanted
from p2pdomino.words.voice import SIDES, Voice


def mark_words(mark: Mark, voice: Voice) -> Text:
    number = mark.number
    match mark.kind:
        case "side":
            return joined((SIDES[mark.end], number), " ")
        case "tip":
            return str(number)
        case "waiting":
            return plural("needs {count} more", "needs {count} more")(count=number)
        case "train":
            return template("needs {half}")(half=number)
        case "cover":
            return template("cover {half}")(half=number)
        case "owner":
            return phrase("Mexican", context="train") if mark.end == "m" else voice.one(int(mark.end[1:]))
        case "flag":
            return phrase("marked", context="train")
        case "gap":
            return plural("{count} more", "{count} more")(count=number)
        case "empty":
            return phrase("The table is empty.")
        case "opening":
            return template("This round opens with {tile}.")(tile=voice.halves(number, number))


def table_name(title: str) -> Text:
    """On the wire a table is named after its host, in English."""
    name = title.removesuffix("'s table")
    return title if name == title else template("{name}'s table")(name=name)


def table_fact(view: View) -> Text:
    """What the table adds up to, if anything."""
    match view.layout:
        case Line(count=count) as line if count:
            return template("Count: {sum}")(sum=count_sum(line))
        case Line() if fits := wanted(view, Voice((), None)):
            return template("Needed: {halves}")(halves=fits)
        case Tree(waiting=waiting, needs=needs) if waiting:
            waits = plural("{tile} waits for {count} more", "{tile} waits for {count} more")
            return waits(tile=waiting, count=needs)
        case Tree(root=root, ends=ends) if root:
            return plural("{count} open end", "{count} open ends")(count=len(ends))
        case Trains(open_double=None, trains=trains) if any(train.marked for train in trains):
            return phrase("Anybody may play on a marked train")
    return ""
