"""Discord's limits on commands, which the simulation does not enforce."""


def nodes(node):
    yield node
    for child in node.get("options", []):
        yield from nodes(child)


async def test_every_command_is_described_and_within_discords_limits(world):
    tree = world.bot.tree
    for command in (each.to_dict(tree) for each in tree.get_commands()):
        size = 0
        assert command["contexts"]
        assert command["integration_types"]
        for node in nodes(command):
            where, choices = f"/{command['name']} {node['name']}", node.get("choices", [])
            assert 1 <= len(node["description"]) <= 100, where
            assert not node["description"].endswith("…"), where
            assert len(node.get("options", [])) <= 25, where
            assert len(choices) <= 25, where
            size += len(node["name"] + node["description"])
            size += sum(len(f"{choice['name']}{choice['value']}") for choice in choices)
        assert size <= 8000, command["name"]
