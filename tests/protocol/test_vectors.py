"""Each vector in protocol.md comes out twice: by the document's own words, and from the product."""

import ast
import dataclasses
import hashlib
import hmac
import re
import unicodedata

import pytest
from nacl import bindings

from p2pdomino import DRAW, Match, Move, Rules
from p2pdomino.fair import curve
from p2pdomino.fair.commit_reveal import CommitReveal
from p2pdomino.fair.hashing import digest, permutation
from p2pdomino.fair.keys import Key, password_key, password_proof
from p2pdomino.fair.sealed import Sealed
from p2pdomino.node import boxes
from p2pdomino.node.record import statements
from p2pdomino.node.record.chain import Chain
from p2pdomino.wire.entries import Away
from tests.protocol import by_the_book as book
from tests.protocol import page
from tests.protocol.by_the_book import DOUBLE_SIX, H

VECTORS = page.vectors()
INPUTS = {"z", "host private", "guest private", "table", "nonce", "salt", "password", "unsigned", "box nonce"}
INPUTS |= {"seed 0", "seed 1", "seed 255"}
# The secrets from which p2pdomino derives the document's two private keys.
HOST, GUEST = Key(b"\1" * 32), Key(b"\2" * 32)
PLAN = Match(Rules.named("classic"), 2).plan()


def given(name):
    pattern, _, count = VECTORS[name].partition("×")
    return bytes.fromhex(pattern) * int(count or 1)


def seeds(*parties):
    return {who: given(f"seed {who}") for who in parties}


def written(value):
    if isinstance(value, bytes):
        # In rows of 32 bytes; a place's byte shares the row of its key.
        return value.hex() if len(value) == 33 else value.hex(" ", -32)
    return " ".join(map(str, value)) if isinstance(value, list) else str(value)


def formulas():
    """The vectors whose name is a call of H, with its arguments."""
    known = {name: given(name) for name in ("z", "ctx", "table", "nonce")} | {"head": given("head(0)")}
    for name in filter(re.compile(r"H\(").match, VECTORS):
        parts = ast.parse(name, mode="eval").body.args
        yield name, [known[part.id] if isinstance(part, ast.Name) else part.value for part in parts]


def hashes_by_the_book():
    found = {name: H(*parts) for name, parts in formulas()}
    return found | {'perm(z, "deal", 28)': book.perm(given("z"), "deal", 28)}


def hashes_by_the_product():
    makers = {
        "commit": lambda *parts: digest("commit", *parts),
        "step": statements.step,
        "move": statements.move,
        "agree": statements.agreement,
        "chat": statements.chat,
        "carry": statements.proxy,
        "standing": lambda *parts: statements.standing(*parts[:3], parts[3:6], None),
    }
    found = {name: makers[label](*parts) for name, (label, *parts) in formulas()}
    return found | {'perm(z, "deal", 28)': permutation(given("z"), "deal", 28)}


def admission_by_the_book():
    host, guest = book.public(given("host private")), book.public(given("guest private"))
    stretched = hashlib.scrypt(VECTORS["password"].encode(), salt=given("salt"), n=16384, r=8, p=1, dklen=32)
    admit = H("admit", given("table"), host, given("nonce"), guest)
    return {
        "host key": host,
        "guest key": guest,
        "K": stretched,
        "admit": admit,
        "admit signed": book.sign(given("guest private"), admit),
        "admit HMAC": hmac.digest(stretched, admit, "sha256"),
    }


def admission_by_the_product():
    stretched = password_key(unicodedata.normalize("NFD", VECTORS["password"]), given("salt"))
    admit = statements.admission(given("table"), HOST.public, given("nonce"), GUEST.public)
    return {
        "host key": HOST.public,
        "guest key": GUEST.public,
        "K": stretched,
        "admit": admit,
        "admit signed": GUEST.sign(admit),
        "admit HMAC": password_proof(stretched, admit),
    }


def record_by_the_book():
    sig = book.sign(given("host private"), H("entry", bytes(32), given("unsigned")))
    head = H("record", bytes(32), given("unsigned") + sig)
    return {"sig": sig, "head(0)": head, "ctx": H("ctx", head, 1, 1)}


def record_by_the_product():
    chain = Chain()
    frame = chain.seal(Away(1), HOST)
    chain.append(frame, HOST.public)
    return {
        "unsigned": frame[:-64],
        "sig": frame[-64:],
        "head(0)": chain.head,
        "ctx": digest("ctx", chain.head, 1, 1),
    }


def commit_reveal_by_the_book():
    ctx, nonce = given("ctx"), given("box nonce")
    master = H("master", ctx, *seeds(0, 1, 255).values())
    order = book.shuffled(DOUBLE_SIX, book.perm(master, "deal", 28))
    (first, second), starter = book.lot(master, 2)
    content = (ctx + bytes(map(DOUBLE_SIX.index, order[7:14]))).ljust(32 + 28, b"\xff")
    keys = book.box_keys(given("guest key"), given("host private"))
    turn = (ctx + bytes([0, 0, 0, 9]) + b"4-0@L draw").ljust(4096, b"\xff")
    return {
        "commit 1": H("commit", ctx, 1, given("seed 1")),
        "master": master,
        "order": order,
        "lot 1": first,
        "lot 2": second,
        "starter": starter,
        "box": nonce + bindings.crypto_box(content, nonce, *keys),
        "turn box": hashlib.sha256(nonce + bindings.crypto_box(turn, nonce, *keys)).digest(),
    }


def run(deal):
    """Answer the deal until nothing is owed. Returns its parties, and what each sent."""
    parties = {who: deal.party(who, seed) for who, seed in seeds(*deal.parties).items()}
    sent = {}
    while deal.waiting:
        who, ask = min(deal.waiting), deal.ask
        sent[f"{ask.step} {who}"] = data = parties[who].answer(ask)
        deal.take(who, data)
    return parties, sent


def audited(deal):
    deal.open()
    run(deal)
    return deal.audit()


def commit_reveal_by_the_product():
    deal = CommitReveal(given("ctx"), PLAN, (0, 1, 255))
    parties, sent = run(deal)
    hand = boxes.boxed_hand(deal, parties[255].tiles(1), HOST, GUEST.public, given("box nonce"))
    turn = boxes.boxed_turn(deal, 9, [Move.parse("4-0@L"), DRAW], HOST, GUEST.public, given("box nonce"))
    order, starter = audited(deal)
    boxed = {"box": hand.box, "turn box": hashlib.sha256(turn.box).digest()}
    return {"commit 1": sent["commit 1"], "order": order, "starter": starter, **boxed}


def sealed_by_the_book():
    tiles = DOUBLE_SIX[:3]
    deal = book.SealedDeal(given("ctx"), seeds(0, 1), tiles)
    assert [deal.point_in(place) for place in range(3)] == [book.tile_point(tile) for tile in deal.order]
    found = {f"point {tile}": book.tile_point(tile) for tile in tiles}
    for who in (0, 1):
        found[f"sealed commit {who}"], found[f"cut {who}"] = deal.commit[who], deal.cut[who]
        found[f"mix {who}"], found[f"lock {who}"] = deal.mix[who], deal.lock[who]
        found[f"unlock {who}"] = deal.key(who, place=1 - who)
    return found | {
        "s of 0": book.scalar_bytes(deal.s[0]),
        "sealed master": deal.master,
        "slot": deal.slot,
        "sealed order": deal.order,
        "seat 1 lays with": b"\1" + deal.key(1, place=1),
    }


def sealed_by_the_product():
    plan = dataclasses.replace(PLAN, tiles=PLAN.tiles[:3], hand_size=1)
    deal = Sealed(given("ctx"), plan, (0, 1))
    parties, sent = run(deal)
    found = {name.replace("commit", "sealed commit"): data for name, data in sent.items()}
    found |= {f"point {tile}": curve.point_of(tile) for tile in plan.tiles}
    return found | {
        "s of 0": curve.scalar(given("seed 0"), "mix"),
        "slot": deal.slots,
        "seat 1 lays with": parties[1].unlock(1, *parties[1].tiles(1)),
        "sealed order": audited(deal)[0],
    }


BY_THE_BOOK = [
    hashes_by_the_book,
    admission_by_the_book,
    record_by_the_book,
    commit_reveal_by_the_book,
    sealed_by_the_book,
]
BY_THE_PRODUCT = [
    hashes_by_the_product,
    admission_by_the_product,
    record_by_the_product,
    commit_reveal_by_the_product,
    sealed_by_the_product,
]


@pytest.mark.parametrize("work_out", BY_THE_BOOK + BY_THE_PRODUCT)
def test_the_vectors_come_out_as_written(work_out):
    found = {name: written(value) for name, value in work_out().items()}
    assert found == {name: VECTORS[name] for name in found}


def test_every_vector_is_an_input_or_is_worked_out_from_the_documents_words():
    assert INPUTS.union(*(work_out() for work_out in BY_THE_BOOK)) == VECTORS.keys()


def test_the_formula_for_a_tiles_point_is_libsodiums_for_every_tile_of_every_set():
    for tile in {*Rules.named("mexican-train").tiles, *Rules.named("spinner").tiles}:
        assert book.tile_point(str(tile)) == curve.point_of(tile)
