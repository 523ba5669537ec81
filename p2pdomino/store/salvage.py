"""A damaged record: what can still be read of it, and going on from there. The file is always kept."""

import contextlib
import secrets
from collections.abc import Sequence
from pathlib import Path

from p2pdomino.errors import DominoError
from p2pdomino.fair.keys import Key
from p2pdomino.node.record.ledger import Ledger
from p2pdomino.store import record_file
from p2pdomino.store.files import flush_folder
from p2pdomino.wire import entries


def valid_prefix(path: Path) -> list[bytes]:
    """The entries before the first that fails its checks."""
    frames, sound = record_file.frames_despite_damage(path), 0
    with contextlib.suppress(DominoError):
        ledger = Ledger(frames[0] if frames else b"")
        for sound, frame in enumerate(frames[1:], 1):  # noqa: B007 (it is read after a failure)
            ledger.add(frame)
            ledger.chain.verify_signatures()
        sound = len(frames)
    return frames[:sound]


def whole_rounds(frames: Sequence[bytes], host: Key) -> list[bytes]:
    """The record without its round in play, and with a `repaired` entry so that no deal comes again."""
    ledger, whole = Ledger(frames[0]), 1
    for frame in frames[1:]:
        ledger.add(frame)
        whole = whole if ledger.round else len(ledger.chain)
    chain = Ledger.read(frames[:whole]).chain
    return [*chain.frames, chain.seal(entries.Repaired(secrets.token_bytes(16)), host)]


def set_aside(path: Path, instead: Sequence[bytes] = ()) -> Path:
    """Rename a damaged file, and write `instead` in its place. Returns its new name. Raises OSError."""
    kept, draft = path.with_suffix(".damaged"), path.with_suffix(".new")
    kept = next(record_file.numbered(kept)) if kept.exists() else kept
    if instead:
        with contextlib.closing(record_file.RecordWriter(draft, instead)) as writer:
            writer.save(to_disk=True)
    path.rename(kept)
    if instead:
        writer.path.replace(path)
    flush_folder(path.parent)
    return kept
