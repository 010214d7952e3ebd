"""A message as a reader sees it."""

import re

BUTTON, SELECT, TEXT = 2, 3, 10


def walk(components):
    for part in components:
        yield part
        yield from walk(part.get("components", []))


class Shown:
    """A message as it is now. `"words" in shown` looks in the text that a reader would see."""

    def __init__(self, message):
        self.message = message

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
        return [control.get("label") or control["placeholder"] for control in self.controls]

    def control(self, label):
        """The control with that label or placeholder, or else the first that contains it."""
        pairs = list(zip(self.labels, self.controls, strict=True))
        found = [c for name, c in pairs if name == label] or [c for n, c in pairs if label in n]
        assert found, f"no {label!r} among {self.labels} on:\n{self.text}"
        return found[0]

    def options(self, label):
        return [option["label"] for option in self.control(label)["options"]]

    def values(self, placeholder, labels):
        """The values of a select's options, each given by its label or a part of it."""
        offered = {o["label"]: o["value"] for o in self.control(placeholder)["options"]}
        return [offered.get(w) or next(v for k, v in offered.items() if w in k) for w in labels]

    @property
    def refused(self):
        return self.private and self.text.startswith("Nothing changed")

    def refused_because(self, words):
        return self.refused and words in self.text

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return f"<{'private' if self.private else 'public'} {self.text!r} {self.labels}>"
