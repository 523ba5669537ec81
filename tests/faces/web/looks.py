"""Looking at a page as a player would."""

from pathlib import Path

SCREENS = {"upright": (390, 844), "sideways": (844, 390), "television": (1920, 1080)}
_FLAWS = Path(__file__).with_name("flaws.js").read_text().partition("\n")[2]
_SETTLED = """async () => {
  // A new size of the cloth brings a new plan, so wait until nothing has changed for a while.
  for (let before = null, now; before !== (now = document.body.innerHTML); before = now)
    await new Promise((done) => setTimeout(done, 150));
}"""


def settle(page):
    page.evaluate(_SETTLED)


def flaws(page):
    return page.evaluate(_FLAWS)


def tiles_on_show(page):
    return set(page.locator("#tiles .tile").evaluate_all("tiles => tiles.map(tile => tile.dataset.tile)"))


def half_size(page):
    """Of a tile on the table, in pixels."""
    return page.evaluate("100 * camera.getScreenCTM().a")


def table_flaws(page, view, shot=lambda name: None):
    """In the view that follows the play, and then in the whole table, which must have every tile."""
    settle(page)
    shot("play")
    found = flaws(page)
    ends = set(page.locator("[data-end]").evaluate_all("ends => ends.map(end => end.dataset.end)"))
    found += [f"no end {end.name}" for end in view.ends if end.name not in ends]
    if is_close_up := page.locator("#whole").is_visible():
        page.locator("#whole").click()
        settle(page)
        shot("whole")
        found += [f"in the whole table, {flaw}" for flaw in flaws(page)]
    laid = {str(move.tile) for _, move in view.history if move.tile}
    found += [f"{tile} cannot be reached" for tile in laid - tiles_on_show(page)]
    if is_close_up:
        page.locator("#whole").click()
    return found
