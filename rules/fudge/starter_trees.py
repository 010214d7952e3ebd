"""Ready role stunts, two branches of three for each role. They are ours, not the game author's."""

from functools import cache

from rules.fudge.effects import read_effect
from rules.fudge.traits import Role
from rules.fudge.trees import RoleStunt, Trees

# Each line is a stunt's name, flavour and effect. It needs the line above it in its branch.
BRANCHES = {
    Role.STRONG: (
        """
        Haymaker | Everything you have, in one swing | Advantage on Forceful Attack
        Follow Through | Even your misses leave a mark | Once a scene, Attack
        Seeing Red | Pain only makes you angry | Less penalty
        """,
        """
        Loom | You need only stand up | Forceful in place of Flashy to Manipulate
        Human Wall | They will have to go through you | Advantage on Forceful Defend
        One Under Each Arm | There is enough of you to go round | Second ally
        """,
    ),
    Role.FAST: (
        """
        Slip Aside | The blow finds where you were | Advantage on Quick Defend
        By a Whisker | It should have hit you | Once a scene, Defend
        Everywhere at Once | A hand here, a shove there | Second ally
        """,
        """
        Flurry | Ten light blows make a heavy one | Quick in place of Forceful to Attack
        From Behind | They were facing the wrong way | Advantage on Sneaky Attack
        At a Glance | One look in passing will do | Quick in place of Careful to Investigate
        """,
    ),
    Role.TOUGH: (
        """
        Thick Hide | You have had worse | Scratch box
        Walk It Off | It can hurt tomorrow | Less penalty
        Still Standing | The dust clears, and there you are | Once a scene, Defend
        """,
        """
        Dig In | Plant your feet and let it come | Advantage on Forceful Defend
        On the Chin | Why dodge? | Forceful in place of Quick to Defend
        Too Stubborn | Giving up has not occurred to you | Once a scene, Focus
        """,
    ),
    Role.SMART: (
        """
        Deduction | The mud on that boot tells all | Advantage on Clever Investigate
        Second Look | Something was nagging at you | Once a scene, Investigate
        I Have a Plan | And everyone has a part in it | Second ally
        """,
        """
        Leverage | The right push in the right place | Clever in place of Forceful to Attack
        Saw It Coming | You moved three seconds ago | Clever in place of Quick to Defend
        Irrefutable | They can find no hole in it | Advantage on Clever Manipulate
        """,
    ),
    Role.DEDICATED: (
        """
        Steady Breath | In, out, and on with the task | Advantage on Careful Focus
        Unshaken | You remember why you came | Once a scene, Focus
        Mind over Pain | The body will do as it is told | Less penalty
        """,
        """
        Watchful | Little gets past you | Advantage on Careful Investigate
        Ready for It | Your guard was never down | Careful in place of Quick to Defend
        Shepherd | Nobody is left behind | Second ally
        """,
    ),
    Role.CHARISMATIC: (
        """
        Silver Tongue | It sounds like their own idea | Advantage on Flashy Manipulate
        Only Joking | You laugh, and so do they | Once a scene, Manipulate
        Everyone Talks | Why search? Just ask | Flashy in place of Careful to Investigate
        """,
        """
        Pep Talk | You make them believe it | Advantage on Flashy Aid
        Rally | Your voice carries | Second ally
        Not the Face | Who could bring themselves to? | Flashy in place of Quick to Defend
        """,
    ),
}


@cache
def starter_trees() -> Trees:
    stunts = []
    for role, branches in BRANCHES.items():
        for branch in branches:
            requires: tuple[str, ...] = ()
            for line in branch.strip().splitlines():
                name, text, does = line.strip().split(" | ")
                effect = read_effect(does)
                stunts.append(
                    RoleStunt(name=name, role=role, requires=requires, text=text, effect=effect)
                )
                requires = (name,)
    return Trees(stunts=tuple(stunts))
