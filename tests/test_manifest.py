"""Old buttons, stored requests and stored documents depend on what each release declared."""

import json
from pathlib import Path

import pytest

from tests.support import manifest

RELEASES = sorted(file.parent for file in Path(__file__).parent.glob("fixtures/*/actions.json"))


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def released(request):
    return lambda name: json.loads((request.param / name).read_text(encoding="utf-8"))


def test_a_released_action_keeps_its_id_and_its_arguments_names_order_and_defaults(released):
    today = manifest.actions()
    for action, arguments in released("actions.json").items():
        if action in manifest.WITHDRAWN:
            continue
        assert today[action][: len(arguments)] == arguments, action
        added = today[action][len(arguments) :]
        assert all(isinstance(each, list) for each in added), f"{action} needs defaults for {added}"


def test_a_released_shape_changes_only_with_a_new_version(released):
    today = manifest.shapes()
    for kind, shape in released("shapes.json").items():
        assert today[kind]["version"] >= shape["version"], kind
        if today[kind]["version"] == shape["version"]:
            assert today[kind]["schema"] == shape["schema"], f"{kind} changed: add an upgrade"
