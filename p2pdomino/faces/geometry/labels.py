"""The words on a layout's marks."""

from collections.abc import Sequence

from p2pdomino.client.narration.perspective import SIDES, Perspective
from p2pdomino.faces.geometry import Mark
from p2pdomino.i18n import Text, joined, phrase


def mark_words(mark: Mark, perspective: Perspective) -> Text:
    number = mark.number
    match mark.kind:
        case "side":
            return joined((SIDES[mark.end], number), " ")
        case "tip":
            return str(number)
        case "waiting":
            return phrase("needs {count} more", "needs {count} more", count=number)
        case "train":
            return phrase("needs {half}", half=number)
        case "cover":
            return phrase("cover {half}", half=number)
        case "owner" if mark.end == "m":
            return phrase("Mexican", context="train")
        case "owner":
            return perspective.one(int(mark.end[1:]))
        case "flag":
            return phrase("marked", context="train")
        case "gap":
            return phrase("{count} more", "{count} more", count=number)
        case "empty":
            return phrase("The table is empty.")
        case "opening":
            return phrase("This round opens with {tile}.", tile=perspective.halves(number, number))


def short_names(names: Sequence[str], most: int) -> tuple[str, ...]:
    """Of at most so many letters. Names that begin alike keep their endings."""

    def cut(name: str, ending: int) -> str:
        start = name[: most - 1 - ending].rstrip()
        return name if len(name) <= most else f"{start}…{name[len(name) - ending :]}"

    def short(name: str) -> str:
        others = set(names) - {name}
        is_alike = any(other.startswith(name[: most - 1]) for other in others)
        endings = range(2, most) if is_alike else (0,)
        distinct = (n for n in endings if all(cut(name, n) != cut(other, n) for other in others))
        ending = next(distinct, None)
        return name if ending is None else cut(name, ending)

    return tuple(map(short, names))
