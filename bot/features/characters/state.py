"""The GM's offer to make a character an NPC, while it waits for its owner."""

from bot.engine.core.documents import DocumentType
from rules.model import Model


class NpcOffer(Model):
    character: str  # its ref
    channel: int
    secluded: bool
    since: int


NPC_OFFER = DocumentType("npc_offer", NpcOffer, per="member at a table")  # the owner's
