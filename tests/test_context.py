"""Handlers call the context's methods, and set none of its attributes."""

import ast
from pathlib import Path

BOT = Path(__file__).parents[1] / "bot"


def test_nothing_but_the_context_sets_its_attributes():
    setting = [
        f"{path.name}:{node.lineno}"
        for path in BOT.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Attribute)
        and isinstance(node.ctx, ast.Store)
        and ast.unparse(node.value).endswith("context")
    ]
    assert setting == []
