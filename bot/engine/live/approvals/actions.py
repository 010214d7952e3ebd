"""The answers to an approval. The engine puts them on its card, and one feature handles them."""

from bot.engine.core.actions import action


@action("approve")
class Approve:
    request: str
    terms: str = ""


@action("decline")
class Decline:
    request: str


@action("request.review")
class Review:
    request: str


@action("approved.go")
class GoAhead:
    request: str
