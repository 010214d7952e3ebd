"""The game in the manual, built into a copy of the source and played by its own tests."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
COPIED = ("bot", "rules", "storage", "migrations", "tests/support")


def test_the_example_game_works_as_it_is_printed(tmp_path):
    for folder in COPIED:
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for file in ("pyproject.toml", "tests/conftest.py"):
        shutil.copy(ROOT / file, tmp_path / file)
    page = (ROOT / "docs" / "adding-a-game.md").read_text("utf-8")
    for name, code in re.findall(r"```python\n# (\S+)\n(.*?)```", page, flags=re.DOTALL):
        file = tmp_path / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(code, "utf-8")
        file.with_name("__init__.py").touch()
    registry = tmp_path / "bot" / "app" / "registry.py"
    registry.write_text(registry.read_text().replace("GAMES = (", 'GAMES = ("nerve", '))

    command = [sys.executable, "-m", "pytest", "tests/games/nerve"]
    played = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert "2 passed" in played.stdout, played.stdout + played.stderr
