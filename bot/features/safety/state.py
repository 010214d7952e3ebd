"""A table's pauses, lines and veils. Neither these nor their keys say who made them."""

from bot.engine.core.documents import DocumentType
from rules.model import Model

MOST_TOPICS, TOPIC_LIMIT = 25, 60  # of each sort, so that one message holds them all


class Paused(Model):
    """There is one for each channel or thread in which a pause was asked for."""

    table_id: int
    channel: int
    secluded: bool
    since: int
    posted_at: int  # when its card was last sent


class Topic(Model):
    """Each is a document, so that undoing one's removal cannot lose a later one."""

    text: str
    veil: bool  # it is kept off screen, where a line is left out


PAUSED = DocumentType("paused", Paused, undoable=False)
TOPIC = DocumentType("topic", Topic)
