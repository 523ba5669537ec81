"""`p2pdomino matches`: the matches that this user has played."""

import json

import click

from p2pdomino.cli.language import translator
from p2pdomino.cli.wording import WordedCommand, echo_whole, flag
from p2pdomino.i18n import joined, phrase


@click.command(
    "matches",
    cls=WordedCommand,
    about=phrase("List your matches, newest first."),
    more=phrase("Give a record to `resume` if its match is unfinished, or to `replay`."),
)
@flag("--json", "as_json", is_flag=True, about=phrase("Print them as JSON."))
def command(as_json: bool) -> None:
    from p2pdomino.client.narration import matches as words
    from p2pdomino.store.files import shown
    from p2pdomino.store.matches import my_matches

    found = my_matches()
    if as_json:
        text = json.dumps(
            [
                {
                    "record": str(match.path),
                    "game": match.game,
                    "names": match.names,
                    "totals": match.totals,
                    "finished": match.finished,
                    "early": match.early,
                    "resumable": match.resumable,
                    "damaged": match.damage is not None,
                }
                for match in found
            ]
        )
    else:
        say, lines = translator().say, []
        for match in found:
            facts = (words.title(match), words.state(match), words.totals(match) if match.names else None)
            lines += [say(joined(filter(None, facts), " - ")), f"  {shown(match.path)}"]
        text = "\n".join(lines) or say(words.NONE_YET)
    echo_whole(text)
