"""The cards that open and close a session, and the GM's card of what to hand out."""

from collections.abc import Mapping, Sequence

from bot.cards import pages as paging
from bot.cards.card import DELETED, Button, Card, Control, Field, Form, Option, Select
from bot.cards.markup import RULE, bold, command, small
from bot.engine.core.context import Context
from bot.engine.play import groups
from bot.features.journal.actions import ShowPage
from bot.features.journal.pages import Page
from bot.features.journal.state import LONGEST_TEXT
from bot.features.journal.views import revealed
from bot.features.refills.actions import RefillTicked
from bot.features.sessions import actions
from bot.features.sessions.actions import ChooseEnding
from bot.features.sessions.offers import Offer
from bot.features.sessions.state import GameSession
from rules.text import listing

_ACCENT = 0x5B7FD6
_MOST_CONTROLS = 20


def started(
    context: Context, session: GameSession, summary: Page | None, refills: Sequence[str]
) -> Card:
    lines, controls = list[str](), list[Control]()
    if summary:
        lines += [bold("Last time"), *revealed(context, summary).lines]
    if session.number == 1:
        lines += [
            f"Anyone can stop play with {command('pause')}, and nobody sees who asked.",
            f"{command('table lines')} lists what this table leaves out. Anyone can add to it.",
        ]
    if refills:
        lines.append(f"{bold('For the GM to refill:')} {listing(refills)}")
        label = "Refill all" if len(refills) > 1 else "Refill"
        controls.append(Button(label, RefillTicked(labels=list(refills)), "primary", once="r"))
    controls += _read(summary)
    if len(refills) > 1:
        options = [Option(each, each) for each in refills]
        some = RefillTicked(labels=[])
        controls.append(Select("Refill some", some, "labels", options, most=len(refills), once="r"))
    title = f"Session {session.number} begins"
    return Card(
        f"{title}: {session.title}" if session.title else title,
        lines,
        logged_as=session.heading,
        accent=_ACCENT,
        controls=controls,
    )


def still_on(session: GameSession, title: str) -> Card:
    anyway = actions.StartSession(title=title, after=session.number)
    return Card(
        f"Session {session.number} has not ended",
        ["Ending it first lets you hand out awards and write a summary."],
        accent=_ACCENT,
        controls=[
            Button("End it first", ChooseEnding(), "primary"),
            Button(f"Start session {session.number + 1} anyway", anyway, once="s"),
        ],
        private=True,
    )


def ending(
    chosen: ChooseEnding,
    awards: Mapping[str, Offer],
    refills: Sequence[str],
    left_out: Sequence[str],
) -> Card:
    lines, to_give, amounts = [*left_out], [], []
    for key, offer in awards.items():
        label, is_ticked = offer.award.label, key in (chosen.awards or ())
        if offer.award.usual is not None:
            amounts.append(Button(f"Set {label}", actions.OpenAmountForm(chosen=chosen, award=key)))
            amount = (chosen.amounts or {}).get(key)
            label += f": {amount:,} each" if amount else ": no amount set"
        suggested = f" · suggested: {offer.earned:,}" if offer.earned else ""
        whom = small(f"For {groups.listed(offer.heroes, 4)}{suggested}")
        lines += [f"{'☑' if is_ticked else '☐'} {bold(label)}", whom]
        to_give.append(Option(label, key, chosen=is_ticked))
    if refills:
        lines.append(f"{bold('Refills:')} {listing(chosen.refills or ()) or 'none ticked'}")
    to_refill = [Option(each, each, chosen=each in (chosen.refills or ())) for each in refills]
    ends = [
        Button("End the session", actions.CloseSession(chosen=chosen), "primary"),
        Button("End with a summary", actions.OpenSummaryForm(chosen=chosen)),
    ]
    return Card(
        f"End session {chosen.number}",
        lines or ["The party has nothing to be awarded or refilled."],
        footnote="Conditions and counters that last a session run out too",
        accent=_ACCENT,
        controls=[
            _ticks("Tick what to award", chosen, "awards", to_give),
            amounts,
            _ticks("Tick what to refill", chosen, "refills", to_refill),
            ends,
        ],
        private=True,
    )


def amount_form(chosen: ChooseEnding, offer: Offer) -> Form:
    key = offer.award.key
    amount = (chosen.amounts or {}).get(key)
    field = Field("For each character", "each", str(amount or ""), limit=12)
    return Form(offer.award.label, actions.SetAmount(chosen=chosen, award=key), [field])


def summary_form(chosen: ChooseEnding) -> Form:
    hint = "Everyone can read it, and the next session opens with it"
    field = Field("What happened", "summary", "", hint, LONGEST_TEXT, required=False, long=True)
    return Form(f"End session {chosen.number}", actions.CloseSession(chosen=chosen), [field])


def closed(
    context: Context, session: GameSession, summary: Page | None, given: Sequence[Card]
) -> Card:
    """`given` has the card of each award and of the refills, which all become part of this one."""
    lines = list(revealed(context, summary).lines) if summary else []
    lines += [RULE] if summary and given else []
    lines += [line for card in given for line in (card.title, *card.lines)]
    controls = [*_read(summary), *(each for card in given for each in card.every_control())]
    first, *rest = [lines[part] for part in paging.split(map(paging.size, lines))]
    title = f"End of session {session.number}"
    return Card(
        f"{title}: {session.title}" if session.title else title,
        first,
        accent=_ACCENT,
        controls=controls[:_MOST_CONTROLS],
        leaves_behind=DELETED,
        also=[Card("Continued", more, accent=_ACCENT) for more in rest],
    )


def _ticks(placeholder: str, chosen: ChooseEnding, fills: str, options: Sequence[Option]) -> Select:
    return Select(placeholder, chosen, fills, options, least=0, most=len(options) + 1)


def _read(summary: Page | None) -> list[Button]:
    return [Button("📖 Summary", ShowPage(page=summary.ref))] if summary else []
