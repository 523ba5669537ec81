"""A review's summary, the teacher's note, and their buttons. The table is drawn as any is."""

from p2pdomino.client import intents
from p2pdomino.client.narration import review as say
from p2pdomino.client.view_model import ReviewPage, ViewModel
from p2pdomino.faces.web.frames.blocks import Part, Viewer, buttons


def summary(page: ReviewPage, viewer: Viewer) -> list[Part]:
    if page.progress is not None:
        bar = {"kind": "progress", "share": round(page.progress, 2), "text": viewer.say(say.WORKING)}
        return [viewer.heading(page.title), bar]
    moments = (viewer.act(heading, intents.ShowMoment(at)) for at, heading in enumerate(page.moments, 1))
    return [viewer.heading(page.title), *viewer.texts(*page.summary), *buttons(moments)]


def acts(scene: ViewModel, viewer: Viewer) -> list[Part]:
    """Beside the main button."""
    if page := scene.review:
        play_on = [viewer.act(say.PLAY_ON, intents.PlayOn())] if page.at else []
        return play_on or ([_close(viewer)] if page.moments or not scene.main else [])
    return [viewer.act(say.REVIEW, intents.AskReview())] if scene.reviewable and scene.live.outcomes else []


def note(scene: ViewModel, viewer: Viewer) -> list[Part]:
    """Under the table, with the ways back and out."""
    if not scene.note:
        return []
    ways = [_close(viewer) | {"icon": "close"}]
    if scene.live.practice:
        ways = [
            viewer.act(say.TAKE_BACK[0], intents.TakeBack()) | {"icon": "undo"},
            viewer.act(say.STOP[0], intents.StopStudying()) | {"icon": "close"},
        ]
    return [*viewer.texts(scene.note), *buttons(ways)]


def _close(viewer: Viewer) -> Part:
    return viewer.act(say.CLOSE, intents.StopStudying())
