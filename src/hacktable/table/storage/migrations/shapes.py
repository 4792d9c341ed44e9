"""From the JSON of a format 1 position to that of a present one."""

from collections.abc import Callable

from hacktable.table.storage.migrations import conflict
from hacktable.table.storage.migrations.conflict import Json

_STATES: dict[str, Callable[[Json], Json]] = {"ferrymen": conflict.reshaped}
"""For each game whose state has changed shape, by its tag, the step from the old to the new.

A field that had its default is absent from the old JSON.
"""


def position(old: Json) -> Json:
    if (state := old.get("state")) and (step := _STATES.get(state["type"])):
        return old | {"state": step(state)}
    return old
