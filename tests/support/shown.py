"""A message as a reader sees it."""

import re

BUTTON, SELECT, TEXT = 2, 3, 10


def walk(components):
    for part in components:
        yield part
        yield from walk(part.get("components", []))


def _label(control):
    return control.get("label") or control["placeholder"]


def _labelled(controls, label):
    exact = [control for control in controls if _label(control) == label]
    return next(iter(exact or [control for control in controls if label in _label(control)]), None)


class Shown:
    """A message as it is now. `"words" in shown` looks in the text that a reader would see."""

    def __init__(self, message):
        self.message = message
        self.first_controls = self.controls if message else []

    @property
    def parts(self):
        components = self.message.components
        return list(walk(c if isinstance(c, dict) else c.to_dict() for c in components))

    @property
    def markdown(self):
        return "\n".join(part["content"] for part in self.parts if part["type"] == TEXT)

    @property
    def text(self):
        text = re.sub(r"</([a-z ]+):\d+>", r"/\1", self.markdown)
        return re.sub(r"\\(.)|\*+|^-# ", lambda mark: mark[1] or "", text, flags=re.MULTILINE)

    @property
    def private(self):
        return self.message.flags.ephemeral

    @property
    def controls(self):
        return [part for part in self.parts if part["type"] in (BUTTON, SELECT)]

    @property
    def labels(self):
        return [_label(control) for control in self.controls]

    def control(self, label):
        """The control with that label or placeholder, or else the first that contains it."""
        found = _labelled(self.controls, label)
        assert found, f"no {label!r} among {self.labels} on:\n{self.text}"
        return found

    def pressable(self, label):
        """As `control`; or one that is since gone or greyed, which a slow client can still send."""
        first = _labelled(self.first_controls, label)
        if first is None or first.get("disabled"):
            return self.control(label)
        return (_labelled(self.controls, label) or first) | {"disabled": False}

    @property
    def greyed(self):
        return [_label(control) for control in self.controls if control.get("disabled")]

    def options(self, label):
        return [option["label"] for option in self.control(label)["options"]]

    def values(self, placeholder, labels):
        """The values of a select's options, each given by its label or a part of it."""
        offered = {o["label"]: o["value"] for o in self.pressable(placeholder)["options"]}
        return [offered.get(w) or next(v for k, v in offered.items() if w in k) for w in labels]

    @property
    def refused(self):
        return self.private and self.text.startswith(("Nothing changed", "Nothing to show"))

    def refused_because(self, words):
        return self.refused and words in self.text

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return f"<{'private' if self.private else 'public'} {self.text!r} {self.labels}>"
