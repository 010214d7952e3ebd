"""Building in story time. A Spark works on one project at a time, and the others queue."""

from rules.sparks import health
from rules.sparks.design import HASTE, Design
from rules.sparks.machine import Machine, Project
from rules.sparks.sheet import Sheet


def queue(sheet: Sheet) -> list[tuple[Machine, Project]]:
    building = [(machine, machine.project) for machine in sheet.machines if machine.project]
    return sorted(building, key=lambda pair: pair[1].place)


def begin(sheet: Sheet, design: Design, *, is_new: bool) -> Project:
    """A project at the back of the queue. Only a new design has to be formulated."""
    haste = HASTE[design.haste]
    minutes = haste.formulating + haste.building if is_new else haste.building
    last = max((project.place for _, project in queue(sheet)), default=0)
    return Project(minutes=minutes, place=last + 1)


def pass_time(sheet: Sheet, minutes: int) -> Sheet:
    """Return the sheet after story time: wounds heal, a shield ends, and projects advance.

    Nobody builds while Incapacitated, and the GM decides whether a fallen foe ever gets up.
    """
    if sheet.is_foe and sheet.wounds.incapacitated:
        return sheet
    working = max(0, minutes - health.time_to_rise(sheet.wounds))
    for machine, project in queue(sheet):
        done = min(project.minutes, project.done + working)
        working -= done - project.done
        left = None if done == project.minutes else project.but(done=done)
        sheet = sheet.with_machine(machine.but(project=left))
    return sheet.but(wounds=health.rest(sheet.wounds, minutes), shield=0)
