"""How a page in a real browser reaches the program, when something is in its way."""

from playwright.sync_api import expect

from tests.faces.web.phones import serve


def test_a_browser_from_before_chromium_68_is_told_so_and_gets_no_script(programs, phones):
    page = phones(serve(programs, "classic").web["shared"], "delete CustomElementRegistry.prototype.upgrade")
    expect(page.locator("body")).to_have_text(
        "This browser is too old to show the table. Update it, or use another device."
    )
    assert not page.locator("script[src$='main.js']").count()
