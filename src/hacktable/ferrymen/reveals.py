"""What play shows the players."""

from hacktable.ferrymen import edits
from hacktable.ferrymen.edits import Play
from hacktable.ferrymen.pieces import Aspect


def look_around(scene: Play, system: str) -> None:
    """From inside a system, its neighbours can be seen."""
    for name in scene.state.machine(system).links:
        if not scene.state.machine(name).known:
            machine(scene, name)


def machine(scene: Play, name: str) -> None:
    edits.edit_machine(scene, name, known=True)
    scene.tell("scene", "{} comes into view.", name)


def character(scene: Play, name: str) -> None:
    if not scene.state.character(name).known:
        edits.edit(scene, name, known=True)
        scene.tell("scene", "The crew learns of {}.", name)


def aspect(scene: Play, hidden: Aspect) -> None:
    edits.edit_aspect(scene, hidden.id, hidden=False)
    scene.tell("gain", "An aspect comes to light: “{}”.", hidden.name)


def guards(scene: Play, system: str) -> None:
    for who in scene.state.characters:
        if who.gear == system:
            character(scene, who.name)


def lay_bare(scene: Play, name: str) -> None:
    """Full information access: all that is on a machine, and who ran on it."""
    edits.edit_machine(scene, name, known=True, rated=True)
    guards(scene, name)
    for hidden in scene.state.aspects:
        if hidden.hidden and hidden.machine == name:
            aspect(scene, hidden)
