"""Nothing is defined that only tests use, and every action is offered or was released."""

import ast
import json
from pathlib import Path

from bot.engine.core.actions import ACTIONS

ROOT = Path(__file__).parent.parent
FOUND_BY_THE_REGISTRY = {"COGS", "GAME"}
# The decorators that put a function to use.
REGISTERING = ("handles", "draws", "follows", "source", "command", "callback", "compiles")


def _module_name(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


MODULES = {
    _module_name(path): ast.parse(path.read_text(encoding="utf-8"))
    for pattern in (
        "bot/**/*.py",
        "rules/**/*.py",
        "storage/**/*.py",
        "migrations/*.py",
        "derring.py",
    )
    for path in ROOT.glob(pattern)
}


def defined(tree):
    """A module's functions, classes and constants."""
    for node in tree.body:
        if isinstance(node, ast.Assign | ast.AnnAssign):
            names = (each for each in ast.walk(node) if isinstance(each, ast.Name))
            yield from (name.id for name in names if isinstance(name.ctx, ast.Store))
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            decorators = [ast.unparse(each).partition("(")[0] for each in node.decorator_list]
            if not any(each.endswith(REGISTERING) for each in decorators):
                yield node.name


def used(module, tree):
    """The full name of everything that a module reads, of its own or of another's."""
    imported = {
        alias.asname or alias.name: f"{node.module}.{alias.name}"
        for node in ast.walk(tree)
        if isinstance(node, ast.ImportFrom)
        for alias in node.names
    }
    yield from imported.values()
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
            yield f"{module}.{node.id}"
        elif isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
            yield f"{imported.get(node.value.id)}.{node.attr}"


def test_everything_that_a_module_defines_is_used():
    everything = {
        f"{module}.{name}"
        for module, tree in MODULES.items()
        for name in defined(tree)
        if name not in FOUND_BY_THE_REGISTRY and not name.startswith("__")
    }
    in_use = {name for module, tree in MODULES.items() for name in used(module, tree)}
    assert everything - in_use == set()


def test_every_action_is_offered_or_was_released():
    manifests = ROOT.glob("tests/fixtures/*/actions.json")
    released = {action_id for path in manifests for action_id in json.loads(path.read_bytes())}
    called = {
        ast.unparse(node.func).rpartition(".")[2]
        for tree in MODULES.values()
        for node in ast.walk(tree)
        if isinstance(node, ast.Call)
    }
    ours = [action for action in ACTIONS.values() if action.cls.__module__ in MODULES]
    assert {action.id for action in ours if action.cls.__name__ not in called} <= released
