import re

import pytest

from p2pdomino.i18n import phrase
from p2pdomino.i18n.catalogue import Catalogue
from scripts import translations


def test_every_message_is_given_its_places_and_every_code_is_used():
    assert list(translations.source_problems()) == []


@pytest.mark.parametrize("language", translations.TRANSLATED)
def test_every_message_is_translated_with_the_same_places(language):
    assert list(translations.catalogue_problems(language)) == []


@pytest.mark.parametrize("language", translations.TRANSLATED)
def test_a_catalogue_is_read_as_babel_reads_it(language):
    ours = {message: tuple(forms) for message, forms in Catalogue(language).forms.items()}
    assert ours == translations.merged(language)


@pytest.mark.parametrize(
    ("forms", "fits"),
    [
        (("één voor {name}", "{count} voor {name}"), True),
        (("{count} voor {naam}", "{count} voor {name}"), False),
        (("{count}", "{count} voor {name}"), False),
        (("{count} voor {name}",), False),
    ],
)
def test_a_translation_needs_every_place_and_form(forms, fits):
    message = phrase("{count} for {name}", "{count} for {name}")
    assert translations.misfit("nl", message, forms) != fits


@pytest.mark.parametrize("language", translations.TRANSLATED)
def test_the_main_button_only_ever_begins_a_sentence(language):
    """On a page it is "The button", with a capital."""
    forms = [form for forms in Catalogue(language).forms.values() for form in forms]
    assert [form for form in forms if re.search(r"[^.!?:] \{button\}", form)] == []
