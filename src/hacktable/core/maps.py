"""Walking the map of a job or a target."""

from collections.abc import Iterable, Mapping


def depths(starts: Iterable[str], leads_to: Mapping[str, Iterable[str]]) -> dict[str, int]:
    """The fewest steps to each place that can be reached."""
    found = dict.fromkeys(starts, 0)
    queue = list(found)
    for place in queue:
        for onward in leads_to[place]:
            if onward not in found:
                found[onward] = found[place] + 1
                queue.append(onward)
    return found
