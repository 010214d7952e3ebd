"""Where a table has got to in a pack's adventure, so that the GM's screen can lead back there."""

import contextlib

from bot.engine.core.context import Context
from bot.engine.core.documents import DocumentType
from bot.features.journal import pages
from rules.model import Model
from rules.refusal import Refusal


class CurrentScene(Model):
    page: str  # its ref: the first scene, and then the one that was last narrated


CURRENT_SCENE = DocumentType("current_scene", CurrentScene, undoable=False)


def note(context: Context, ref: str) -> None:
    CURRENT_SCENE.put(context, CurrentScene(page=ref))


def page(context: Context) -> pages.Page | None:
    """Return the scene's page, unless it has since been deleted or its pack undone."""
    with contextlib.suppress(Refusal):
        if current := CURRENT_SCENE.get(context):
            return pages.find(context, current.page)
    return None
