"""Wording, pinned apart from the tests of behaviour. `--update-snapshots` rewrites it."""

import re

import pytest


@pytest.fixture
def snapshot(request):
    """A function that compares cards with the file named after this test."""
    name = re.sub(r"\W+", "_", request.node.name).strip("_")
    file = request.path.parent / "snapshots" / f"{name}.txt"

    def compare(*cards):
        text = "\n\n".join(map(_written, cards)) + "\n"
        if request.config.getoption("--update-snapshots"):
            file.parent.mkdir(exist_ok=True)
            file.write_text(text, encoding="utf-8")
        assert text == file.read_text(encoding="utf-8")

    return compare


def _written(card):
    text = re.sub(r"<(@|#|t:)\d+(:\w)?>", r"<\1>", card.text)
    text = re.sub(r"\(https://discord.com/channels/[\d/]+\)", "", text)
    audience = "(private)" if card.private else "(public)"
    return "\n".join([audience, text, " ".join(f"[{label}]" for label in card.labels)]).rstrip()
