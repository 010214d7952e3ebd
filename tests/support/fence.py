"""The Fence cliché of `table.vampire`, as something to lose and get back."""


async def hurt(person, **which):
    await person.does("character edit", field="cliches Fence dice", value="1", **which)


async def fence_and_blood(world, name="Vesna"):
    sheet = await world.sheet(name)
    return next(each.dice for each in sheet.cliches if each.name == "Fence"), sheet.blood
