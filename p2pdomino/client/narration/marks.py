"""The words on the table itself, beside the tiles."""

from p2pdomino.client.narration.moves import count_sum, wanted
from p2pdomino.client.narration.perspective import Perspective
from p2pdomino.i18n import Text, phrase
from p2pdomino.rules import Line, Trains, Tree, View


def table_name(title: str) -> Text:
    """On the wire a table is named after its host, in English."""
    name = title.removesuffix("'s table")
    return title if name == title else phrase("{name}'s table", name=name)


def table_fact(view: View) -> Text:
    """What the table adds up to, if anything."""
    match view.layout:
        case Line(count=count) as line if count:
            return phrase("Count: {sum}", sum=count_sum(line))
        case Line() if fits := wanted(view, Perspective((), None)):
            return phrase("Needed: {halves}", halves=fits)
        case Tree(waiting=waiting, needs=needs) if waiting:
            waits = phrase("{tile} waits for {count} more", "{tile} waits for {count} more")
            return waits.format(tile=waiting, count=needs)
        case Tree(root=root, ends=ends) if root:
            return phrase("{count} open end", "{count} open ends", count=len(ends))
        case Trains(open_double=None, trains=trains) if any(train.marked for train in trains):
            return phrase("Anybody may play on a marked train")
    return ""
