"""Every sentence that a person reads, in their language. A `Reader` is one person's, not the process's.

`reader`, `catalogue`, `languages`, `choice` and `pseudo` do the translating. Each other module has the
sentences on one subject, and a catalogue of that name in locale/.
"""

from p2pdomino.words.languages import LANGUAGES, PSEUDO, best_language
from p2pdomino.words.reader import ENGLISH, Reader

__all__ = ["ENGLISH", "LANGUAGES", "PSEUDO", "Reader", "best_language"]
