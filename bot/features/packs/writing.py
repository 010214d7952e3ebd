"""A pack as a file for people to read and edit."""

from collections.abc import Mapping, Sequence

import tomli_w

from bot.features.packs.entries import FORMAT, VERSION, Button, Entry, Pack
from bot.features.packs.journal import NAMES_A


def packed(name: str, lists: Mapping[str, Sequence[Entry]]) -> Pack:
    """Return a pack of these entries, without the buttons that name anything outside it."""
    pack = Pack.model_validate({"name": name, **lists})
    held = {field: {entry.name for entry in listed} for field, listed in pack.lists.items()}
    held["page"] |= held["table"]

    def works(button: Button) -> bool:
        return button.do == "ask" or held[NAMES_A[button.do]].issuperset(button.named)

    return pack.but(page=[p.but(buttons=list(filter(works, p.buttons))) for p in pack.page])


def written(pack: Pack) -> bytes:
    """Each entry gets a heading of its own, however short it is, so that one can be copied."""
    blocks = [tomli_w.dumps({"format": FORMAT, "version": VERSION, "name": pack.name})]
    for field, listed in pack.lists.items():
        for entry in listed:
            fields = entry.model_dump(mode="json", exclude_defaults=True)
            as_table = tomli_w.dumps({field: fields}, multiline_strings=True)
            blocks.append(as_table.replace(f"[{field}]", f"[[{field}]]", 1))
    return "\n".join(blocks).encode()
