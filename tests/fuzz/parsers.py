"""The parsers, each on its own. A target takes a source of chance, and yields the outcome of each input."""

from p2pdomino.errors import BadInput, DominoError
from p2pdomino.faces.jsonl import lines
from p2pdomino.node.events import Refused
from p2pdomino.node.record.chain import Chain
from p2pdomino.node.record.ledger import Ledger
from p2pdomino.node.replay import snapshots_of
from p2pdomino.rules import GAMES, IllegalMove, Match, Rules
from p2pdomino.store.record_file import FIRST_LINE, parse
from p2pdomino.wire.addresses import Address
from p2pdomino.wire.beacon import PACKETS, QUERY_BYTES, read_packet
from p2pdomino.wire.entries import ENTRIES
from p2pdomino.wire.frames import FrameReader, Malformed, unpack
from p2pdomino.wire.messages import TO_GUEST, TO_HOST
from tests.fuzz.forgery import signed_entry, with_proof
from tests.fuzz.mutations import WORDS, Forger, framed, spoilt_bytes, spoilt_frame, spoilt_text
from tests.fuzz.verdict import outcome
from tests.simulation.match import Match as Simulation
from tests.simulation.recall import curve_work_recalled

_BATCH = 500


def frames(chance):
    vocabularies = TO_HOST, TO_GUEST, ENTRIES
    forger = Forger(chance, *vocabularies)

    def read(data, cut):
        reader = FrameReader()
        for frame in [*reader.feed(data[:cut]), *reader.feed(data[cut:])]:
            fields = unpack(frame)
            for vocabulary in vocabularies:
                vocabulary.read(fields)

    for _ in range(_BATCH):
        frame = framed(forger.altered(forger.invented(chance.choice(vocabularies))))
        data = spoilt_frame(chance, frame) if chance.random() < 0.7 else frame
        yield outcome(Malformed, read, data, chance.randint(0, len(data)))


def packets(chance):
    forger = Forger(chance, PACKETS)
    for _ in range(_BATCH):
        packet = framed(forger.altered(forger.invented(PACKETS)))
        packet = chance.choice([packet, spoilt_bytes(chance, packet), spoilt_frame(chance, packet)])
        yield "accepted" if read_packet(packet.ljust(chance.choice([0, QUERY_BYTES]), b"\0")) else "refused"


def addresses(chance):
    def read(text):
        address = Address.parse(text)
        assert Address.parse(str(address)) == address and 1 <= address.port <= 65535

    known = [
        "192.0.2.7",
        "192.0.2.7:28066",
        "[2001:db8::1]:80",
        "fe80::1%eth0",
        "den.example",
        "localhost:1",
        "",
    ]
    for _ in range(_BATCH):
        yield outcome(BadInput, read, spoilt_text(chance, chance.choice(known)))


def moves(chance):
    rules = Rules.named(chance.choice(list(GAMES)))
    game = Match(rules, chance.choice(rules.players), chance.getrandbits(32)).deal()

    def effect(view, move):
        """Of two like ends only one is listed, and either may be named."""
        shows = {end.name: end.shows for end in view.ends}
        return (move.tile, move.outward, shows.get(move.end)) if move.tile else move

    def read(view, text):
        assert effect(view, view.judge(text)) in [effect(view, move) for move in view.legal_moves]

    while game.turn is not None:
        view = game.view(game.turn)
        known = [*map(str, view.legal_moves), *map(str, view.hand), *WORDS[:12]]
        for _ in range(10):
            yield outcome(IllegalMove, read, view, spoilt_text(chance, chance.choice(known)))
        game.play(chance.choice(view.legal_moves))


def commands(chance):
    known = ['{"type":"move","move":"5-3@L","id":7}', '{"type":"chat","text":"h\\u00e9"}', '{"type":"start"}']
    known.append('{"type":"react","reaction":"slam"}')

    def read(line):
        if isinstance(refusal := lines.read(line, None), Refused):
            raise BadInput(refusal.code)

    for _ in range(_BATCH):
        line = spoilt_text(chance, chance.choice(known)).encode(errors="surrogatepass")
        yield outcome(BadInput, read, spoilt_bytes(chance, line) if chance.random() < 0.3 else line)


def records(chance):
    """A simulated match's record: damaged on disk, or rewritten by people who have all the keys."""
    simulation = Simulation.from_seed(chance.getrandbits(32))
    simulation.play()
    line = max(simulation.history.twigs.values(), key=lambda twig: twig.number).line()
    keys = {machine.key.public: machine.key for machine in simulation.machines}
    forger = Forger(chance, ENTRIES)
    for twig in chance.sample(line, len(line)):
        forger.learn(unpack(twig.frame))

    def read(data):
        record = parse(data).frames
        chance.choice([Ledger.read, snapshots_of])(record)

    with curve_work_recalled():
        for _ in range(_BATCH // 2):
            # Early entries more often: they are as telling, and quicker to reach.
            length = 1 + int(len(line) * chance.random() ** 3)
            if chance.random() < 0.5:
                data = spoilt_bytes(chance, FIRST_LINE + b"".join(twig.frame for twig in line[:length]))
            else:
                data = FIRST_LINE + b"".join(_rewritten(chance, forger, line, length - 1, keys))
            yield outcome(DominoError, read, data)


def _rewritten(chance, forger, line, at, keys):
    record = [twig.frame for twig in line[:at]]
    ledger = Ledger.read(record) if record else None
    later = [unpack(twig.frame) for twig in line[at : at + chance.choice([1, 3, 40])]]
    invented = [forger.invented(ENTRIES) for _ in range(chance.randint(1, 3))]
    altered = [forger.altered(later[0]), *later[1:]]
    for fields in chance.choice([altered, altered, invented + later, later[1:] or invented]):
        chain, key = (ledger.chain, keys.get(ledger.roster.host)) if ledger else (Chain(), None)
        key = key or line[0].author.key
        seat = fields.get("seat", fields.get("who"))
        seats = ledger.roster.seats if ledger else ()
        if type(seat) is int and 0 <= seat < len(seats) and (own := keys.get(seats[seat].key)):
            fields = with_proof(fields, ledger, seat, own)
            key = own if fields["type"] == "take_over" else key
        if ledger and fields["type"] == "shuffle" and not ledger.match.over:
            fields = fields | {"ctx": ledger.next_shuffle(chain.head).ctx}
        record.append(signed_entry(fields, len(chain), chain.head, key))
        try:
            if ledger is None:
                ledger = Ledger(record[0])
            else:
                ledger.add(record[-1])
        except DominoError:
            break
    return record
