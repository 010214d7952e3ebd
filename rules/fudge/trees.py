"""Role stunts. Their prerequisites make a tree for each role."""

import re
from collections.abc import Iterable, Iterator
from typing import Self

from rules import names
from rules.fudge.effects import Effect
from rules.fudge.stunts import BASIC
from rules.fudge.traits import AnyRole
from rules.model import Model, Name, Phrase
from rules.refusal import Refusal
from rules.text import fold, listing

MOST_PER_ROLE, MOST_PREREQUISITES = 20, 3
NOTHING = "none"  # typed in place of prerequisites, to clear them

_RESERVED = {NOTHING, *map(fold, BASIC)}
_SEPARATOR = re.compile(r"[,;\n]")
_JOINER = re.compile(r"[+&/]|\band\b", re.IGNORECASE)


class RoleStunt(Model):
    name: Name
    role: AnyRole
    requires: tuple[Name, ...] = ()
    text: Phrase | None = None
    effect: Effect | None = None


class Trees(Model):
    stunts: tuple[RoleStunt, ...] = ()

    def named(self, name: str) -> RoleStunt | None:
        folded = fold(name)
        return next((stunt for stunt in self.stunts if fold(stunt.name) == folded), None)

    def find(self, typed: str) -> RoleStunt:
        return names.find(typed, self.stunts, "role stunt here", lambda stunt: stunt.name)

    def of(self, role: str | None) -> list[RoleStunt]:
        return [stunt for stunt in self.stunts if stunt.role == role]

    def leading_from(self, stunt: RoleStunt) -> list[RoleStunt]:
        return [each for each in self.stunts if stunt.name in each.requires]

    def outline(self, role: str) -> Iterator[tuple[int, RoleStunt]]:
        """A role's stunts with their depths, each one under its first prerequisite."""
        stunts = self.of(role)

        def below(parent: tuple[str, ...], depth: int) -> Iterator[tuple[int, RoleStunt]]:
            for stunt in stunts:
                if stunt.requires[:1] == parent:
                    yield depth, stunt
                    yield from below((stunt.name,), depth + 1)

        return below((), 0)

    def read_prerequisites(self, typed: str) -> tuple[str, ...]:
        """The stunts in a typed list. An "and" joins two, unless it is part of a name."""
        if fold(typed) == NOTHING:
            return ()
        parts = [
            part
            for piece in _SEPARATOR.split(typed)
            for part in ([piece] if self.named(piece) else _JOINER.split(piece))
        ]
        found = dict.fromkeys(self.find(part.strip()).name for part in parts if fold(part))
        if len(found) > MOST_PREREQUISITES:
            raise Refusal(f"A stunt can have {MOST_PREREQUISITES} prerequisites at most.")
        return tuple(found)

    def beside(self, starters: "Trees") -> Self:
        """Return these stunts and the starter ones, less any starter whose name is taken here."""
        taken = {fold(stunt.name) for stunt in self.stunts}
        roles = {stunt.name: stunt.role for stunt in self.stunts}
        kept = []
        for stunt in starters.stunts:
            attached = all(roles.get(name) == stunt.role for name in stunt.requires)
            if attached and fold(stunt.name) not in taken:
                kept.append(stunt)
                roles[stunt.name] = stunt.role
        return self.but(stunts=(*kept, *self.stunts))

    def merged(self, other: "Trees") -> Self:
        """Two tables' stunts in one book. Of two with one name, this book's is kept."""
        trees = self
        for stunt in sorted(other.stunts, key=lambda each: len(other.needed_for(each))):
            if not trees.named(stunt.name):
                earlier = filter(None, map(trees.named, stunt.requires))
                requires = tuple(each.name for each in earlier if each.role == stunt.role)
                trees = trees.but(stunts=(*trees.stunts, stunt.but(requires=requires)))
        for role in dict.fromkeys(stunt.role for stunt in trees.stunts):
            if len(trees.of(role)) > MOST_PER_ROLE:
                raise Refusal(
                    f"Together the tables have over {MOST_PER_ROLE} {role} stunts, which is the"
                    " most that a role can have. Remove some first."
                )
        return trees

    def needed_for(self, stunt: RoleStunt) -> list[RoleStunt]:
        """Everything that must be learned before a stunt."""
        by_name = {each.name: each for each in self.stunts}
        needed = set(stunt.requires)
        while more := {name for each in needed for name in by_name[each].requires} - needed:
            needed |= more
        return [each for each in self.stunts if each.name in needed]

    def written(self, stunt: RoleStunt, borrowed: Iterable[RoleStunt] = ()) -> Self:
        """The trees with a new stunt, or with the one of that name rewritten.

        `borrowed` are its prerequisites. They are copied in, in case starter stunts are hidden.
        """
        if fold(stunt.name) in _RESERVED:
            raise Refusal(f"“{stunt.name}” already means something. Choose another name.")
        if _SEPARATOR.search(stunt.name):
            raise Refusal("A stunt's name cannot hold a comma or a semicolon: those make lists.")
        by_name = {each.name: each for each in (*self.stunts, *borrowed, stunt)}
        trees = self.but(stunts=tuple(by_name.values()))
        if len(trees.of(stunt.role)) > MOST_PER_ROLE:
            raise Refusal(f"A role can have {MOST_PER_ROLE} stunts at most. Remove one first.")
        for linked in [*(by_name[name] for name in stunt.requires), *self.leading_from(stunt)]:
            if linked.role != stunt.role:
                raise Refusal(
                    f"{linked.name} is a {linked.role} stunt, so it cannot share a tree with"
                    f" a {stunt.role} one."
                )
        if stunt in trees.needed_for(stunt):
            raise Refusal(f"{stunt.name} would need itself first, so nobody could learn it.")
        return trees

    def without(self, stunt: RoleStunt) -> Self:
        if later := self.leading_from(stunt):
            raise Refusal(
                f"{stunt.name} leads to {listing(each.name for each in later)}."
                " Remove or rewrite what follows from it first."
            )
        return self.but(stunts=tuple(each for each in self.stunts if each.name != stunt.name))
