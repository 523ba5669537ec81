"""The position in which a bot failed, under the names that its author knows from `View`."""

from textwrap import fill

from p2pdomino.rules import View


def position(view: View) -> str:
    facts = {
        "hand": map(str, view.hand),
        "ends": (f"{end.name}:{end.shows}" for end in view.ends),
        "legal": map(str, view.legal_moves),
        "history": (f"{seat}:{move}" for seat, move in view.history),
    }
    return "\n".join(
        fill(
            " ".join(words) or "-",
            78,
            initial_indent=f"  {name:8}",
            subsequent_indent=" " * 10,
            break_on_hyphens=False,
        )
        for name, words in facts.items()
    )
