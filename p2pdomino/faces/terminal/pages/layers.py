"""The pages that lie over a table, as a stack, and what every page at a table needs."""

from p2pdomino.client import intents
from p2pdomino.client.replay import Replay
from p2pdomino.client.runner import ClientRunner
from p2pdomino.client.view_model import ViewModel
from p2pdomino.faces.terminal.pages.page import Page
from p2pdomino.faces.terminal.pages.screen import ScreenPage
from p2pdomino.screens.blocks import ScreenFunction
from p2pdomino.screens.settings import Display, SetLanguage
from p2pdomino.screens.stack import Stack
from p2pdomino.screens.start.home import Home
from p2pdomino.screens.table.viewer import Viewer

Client = ClientRunner | Replay


class Layers:
    def __init__(self, client: Client, home: Home) -> None:
        self.client, self.home, self.act = client, home, client.act
        self.pages: list[Page] = []

    @property
    def model(self) -> ViewModel:
        model = self.client.model
        assert model, "a table is drawn only once it has shown itself"
        return model

    def viewer(self) -> Viewer:
        home = self.home
        viewer = Viewer(self.model, self.client.clock(), language=home.translator.language)
        return viewer._replace(display=home.display, settings=home.settings)

    def stack(self, first: ScreenFunction | None = None) -> Stack:
        return Stack(first, self.viewer, self._deliver)

    def open(self, page: Page) -> None:
        self.pages.append(page)
        self.act(intents.Dismiss())

    def show(self, stack: Stack) -> None:
        """If it has a screen."""
        if stack.screens:
            self.open(ScreenPage(stack, at_table=True))

    def _deliver(self, answer: intents.Intent | SetLanguage | Display) -> None:
        if isinstance(answer, SetLanguage | Display):
            self.home.apply(answer)
        else:
            self.act(answer)


class TablePage(Page):
    def __init__(self, layers: Layers) -> None:
        self.layers = layers
