"""A digest of all that a seeded match shows, by released names alone, so that a release can make it too."""

from hashlib import sha256
from random import Random

from p2pdomino import Match, Rules

_MOST_ROUNDS = 4


def digest(game, house):
    """Of a random match for the fewest players, and one for the most."""
    rules, seen = Rules.named(game, **house), []
    for players in sorted({rules.players[0], rules.players[-1]}):
        seed = f"{game} {house} {players}"
        match, rng = Match(rules, players, seed), Random(seed)
        # Rounds with few tiles are cheap, and their rare endings need more of them.
        while not match.over and match.number <= _MOST_ROUNDS * (5 if len(rules.tiles) < 30 else 1):
            played = match.deal()
            seen.append([played.hand(seat) for seat in range(players)])
            while played.turn is not None:
                moves = played.legal_moves()
                seen.append((played.turn, moves, played.scores))
                played.play(moves[int(rng.random() * len(moves))])
            result = played.result
            match.add(result)
            seen.append((result.winners, result.blocked, result.scores, result.hands, result.won_by))
        seen.append((match.totals, match.over, match.winners))
    return sha256(repr(seen).encode()).hexdigest()[:12]
