"""Writing a table's prep as a pack."""

from collections import defaultdict, deque

from bot.cards.card import Card, Heavy
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.features.packs import actions, views, writing
from bot.features.packs.entries import Entry
from bot.features.packs.parts import PARTS, Part
from rules.refusal import Refusal

_AT_A_TIME = 100
_MOST_BYTES = 10 * 2**20  # that Discord takes


@handles(actions.ChooseParts, read_only=True)
def choose_parts(context: Context, _action: actions.ChooseParts) -> Card:
    return views.choose_parts({part: len(keys) for part, keys in _held(context, None).items()})


@handles(actions.ExportPack, read_only=True)
def export(context: Context, action: actions.ExportPack) -> Heavy:
    steps = deque(
        (part, keys[start : start + _AT_A_TIME])
        for part, keys in _held(context, action.parts).items()
        for start in range(0, len(keys), _AT_A_TIME)
    )
    lists: dict[str, list[Entry]] = defaultdict(list)

    def gather(later: Context) -> bool:
        later.require_gm("export a pack")
        part, keys = steps.popleft()
        lists[part.field] += part.written(later, keys)
        return bool(steps)

    def work() -> Card:
        pack = writing.packed("My pack", lists)
        content = writing.written(pack)
        if len(content) > _MOST_BYTES:
            raise Refusal("That is over the 10 MB that Discord takes. Choose fewer parts.")
        return views.exported(pack, content)

    return Heavy(work, gather)


def _held(context: Context, fields: list[str] | None) -> dict[Part, list[str]]:
    context.require_gm("export a pack")
    wanted = [part for part in PARTS if fields is None or part.field in fields]
    held = {part: keys for part in wanted if (keys := list(part.held(context)))}
    if not held:
        raise Refusal("There is nothing to export yet. Make an NPC, a page or a clock first.")
    return held
