"""What the user chooses, in the export dialog or on the command line."""

from dataclasses import dataclass

ANIMATION_SOURCES = [
    ("ACTIONS", "Actions", "One animation for each action"),
    ("NLA_TRACKS", "NLA Tracks", "One animation for each NLA track name"),
    ("SCENE", "Timeline", "One animation of everything that plays on the timeline"),
    ("NONE", "None", "No animations"),
]

MAX_SAMPLES_PER_FRAME = 16


@dataclass(frozen=True)
class Options:
    selected_only: bool = False
    deform_bones_only: bool = False
    textures: bool = True
    shape_keys: bool = True
    animations: str = "ACTIONS"
    samples_per_frame: int = 1
