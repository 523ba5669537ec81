"""A review's summary and buttons. Its moments are drawn as any table is."""

from p2pdomino.visit import intents
from p2pdomino.visit.scene import ReviewPage, VisitScene
from p2pdomino.web.frames.blocks import Part, Viewer, buttons
from p2pdomino.words import review as say


def summary(page: ReviewPage, viewer: Viewer) -> list[Part]:
    if page.progress is not None:
        bar = {"kind": "progress", "share": round(page.progress, 2), "text": viewer.say(say.WORKING)}
        return [viewer.heading(page.title), bar]
    moments = (viewer.act(heading, intents.ShowMoment(at)) for at, heading in enumerate(page.moments, 1))
    return [viewer.heading(page.title), *viewer.texts(*page.summary), *buttons(moments)]


def acts(scene: VisitScene, viewer: Viewer) -> list[Part]:
    """Beside the main button."""
    if page := scene.review:
        close = [viewer.act(say.CLOSE, intents.StopStudying())] * (
            not scene.main or page.at < len(page.moments)
        )
        return [*[viewer.act(say.PLAY_ON, intents.PlayOn())] * bool(page.at), *close]
    if scene.live.practice:
        return [
            viewer.act(say.TAKE_BACK[0], intents.TakeBack()),
            viewer.act(say.STOP[0], intents.StopStudying()),
        ]
    return [viewer.act(say.REVIEW, intents.AskReview())] * scene.reviewable
