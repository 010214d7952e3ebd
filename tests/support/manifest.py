"""What a release must never change: its actions' arguments, and the shape of what it stores."""

import orjson

from bot.engine.core.actions import ACTIONS, type_of
from bot.engine.core.versions import SHAPES
from storage.documents import Document

# Only buttons that 0.1.0 posted ask for these. They now say that they are out of date.
WITHDRAWN = {"agent.quick", "risus.quick", "fudge.quick", "spark.quick"}


def actions():
    """Each action's arguments in order: a name, or a name and its default."""
    return {
        action.id: [
            [name, _plain(action.defaults[name])] if name in action.defaults else name
            for name in action.names
        ]
        for action in ACTIONS.values()
        if action.cls.__module__.startswith("bot.")
    }


def meaning(press, stored_actions):
    """The id and the named arguments that a control stands for, as JSON has them."""
    key = press.control.stored_as
    action = press.action(Document(key, body=stored_actions[key]) if key else None)
    return [type_of(action).id, orjson.loads(orjson.dumps(type_of(action).arguments(action)))]


def shapes():
    return {
        kind: {"version": shape.version, "schema": schema_of(shape.model)}
        for kind, shape in SHAPES.items()
        if not kind.startswith("test")
    }


def schema_of(model):
    """A model's JSON Schema, without its prose or the names of its classes."""
    schema = model.model_json_schema()
    return _bare(schema, schema.pop("$defs", {}))


def _bare(node, definitions):
    if isinstance(node, list):
        return [_bare(each, definitions) for each in node]
    if not isinstance(node, dict):
        return node
    node = definitions[node["$ref"].split("/")[-1]] | node if "$ref" in node else node
    prose = [key for key in ("$ref", "title", "description") if isinstance(node.get(key), str)]
    return {key: _bare(value, definitions) for key, value in node.items() if key not in prose}


def _plain(default):
    return list(default) if isinstance(default, tuple) else default
