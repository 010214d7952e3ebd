"""A pause and its end, and the list of lines and veils."""

from collections.abc import Mapping, Sequence

from bot.cards.card import Accent, Button, Card, Control, Field, Form, Option, Select, Waiting
from bot.cards.markup import RULE, bold, command, member, small
from bot.engine.play.sharing import share_button
from bot.features.safety.actions import (
    AddTopic,
    GoOn,
    OpenTopicForm,
    Pause,
    RemoveTopic,
    ShowLines,
)
from bot.features.safety.state import TOPIC_LIMIT, Paused, Topic
from rules.text import fold, listing

_NO_TRACE = "Nobody can see who asked, and the bot does not store it."


def going_on(pause: Paused) -> GoOn:
    return GoOn(channel=pause.channel, since=pause.since)


def waiting(pause: Paused, gms: Sequence[int]) -> Waiting:
    who = listing(map(member, gms), "or") or "The GM"
    line = f"{who} taps Go on when everyone is ready."
    return Waiting(line, going_on(pause), ended="The pause is over")


def paused(pause: Paused, gms: Sequence[int], *, openly: bool) -> Card:
    return Card(
        "Pause, please",
        [
            "Someone has asked the table to stop here. No reason is owed.",
            "You might take a break, skip ahead, or change what is happening.",
        ],
        accent=Accent.FAILURE,
        controls=[Button("Go on", going_on(pause)), Button("Lines and veils", ShowLines())],
        waiting=waiting(pause, gms),
        ping=gms,
        channel=None if openly else pause.channel,
    )


def asked(*, has_gm: bool) -> Card:
    lines = [_NO_TRACE]
    if not has_gm:
        lines.append(f"No GM is pinged, as this table has named none with {command('gm add')}.")
    return Card("The bot is asking the table to pause", lines, private=True)


def already_paused(pause: Paused, *, is_gm: bool) -> Card:
    lines = ["The card that is up speaks for you too. Nobody is told that you asked."]
    controls = [Button("Go on", going_on(pause))] if is_gm else []
    return Card("The table is paused already", lines, controls=controls, private=True)


def not_anonymous(cure: str = "") -> Card:
    return Card(
        "A pause cannot be anonymous here",
        [
            "The bot cannot post a message of its own here, and a reply would show your name.",
            "Nobody has been shown anything. You can pause in your name, or message the GM.",
            *([small(cure)] if cure else []),
        ],
        accent=Accent.PARTIAL,
        controls=[Button("Pause in my name", Pause(openly=True))],
        private=True,
    )


def gone_on() -> Card:
    return Card(
        "Play goes on", logged_as="The table paused, and then play went on", accent=Accent.SUCCESS
    )


def listed(topics: Mapping[str, Topic], *, is_gm: bool) -> Card:
    """They are in alphabetical order, which says nothing of who added what."""
    ordered = sorted(topics.items(), key=lambda each: (each[1].veil, fold(each[1].text)))
    lines = []
    for veil, heading in ((False, "Lines: left out of the game"), (True, "Veils: kept off screen")):
        texts = dict.fromkeys(f"• {each.text}" for _key, each in ordered if each.veil == veil)
        lines += [RULE, bold(heading), *(texts or ["None yet"])]
    controls: list[Control] = [
        Button("Add a line", OpenTopicForm(veil=False), "primary"),
        Button("Add a veil", OpenTopicForm(veil=True)),
        share_button(ShowLines()),
    ]
    if is_gm:
        options = [Option(each.text, key, _sort(each).title()) for key, each in ordered]
        controls.append(Select("Remove one", RemoveTopic(), "key", options))
    return Card(
        "Lines and veils",
        lines,
        footnote=f"Anyone can add one, and no author is stored. {command('pause')} stops play.",
        controls=controls,
        private=True,
        shows=ShowLines(),
    )


def topic_form(*, veil: bool) -> Form:
    label = "What should be kept off screen?" if veil else "What should be left out?"
    box = Field(label, "topic", hint="Nobody is told who added it", limit=TOPIC_LIMIT)
    return Form("Add a veil" if veil else "Add a line", AddTopic(veil=veil), [box])


def added(topic: Topic, told_in: int | None) -> Card:
    """Return a private receipt, and the bot's own message for the table if it can post one."""
    title = f"A new {_sort(topic)}: {topic.text}"
    look = Button("Lines and veils", ShowLines())
    meaning = "It is kept off screen." if topic.veil else "It is left out of the game."
    news = Card(title, [meaning], controls=[look], channel=told_in)
    how = "The table is told, but not who added it."
    if not told_in:
        how = "It is on the list, without your name. The bot cannot post here to announce it."
    return Card(title, [how], controls=[look], private=True, also=[news] if told_in else [])


def removed(topic: Topic) -> Card:
    return Card(f"The GM removes a {_sort(topic)}: {topic.text}")


def _sort(topic: Topic) -> str:
    return "veil" if topic.veil else "line"
