"""Plays a clip in Blender and notes where everything is, evaluating each frame once."""

import math
from dataclasses import dataclass

import bpy
from bpy.types import Depsgraph, Object, Scene
from mathutils import Matrix

from .cast import deformer_of
from .clips import Clip
from .geometry import Surface, morph_weights
from .maths import unflattened
from .report import ExportError, Message, Warnings
from .skeleton import Joint

MAX_SAMPLES = 100_000


@dataclass
class Recording:
    clip: Clip
    seconds_per_frame: float
    times: list[float]
    #: At each time, a joint's matrix is its parent's, times its rest matrix, times this.
    deltas: dict[Joint, list[Matrix]]
    weights: dict[Surface, list[list[float]]]


def _frames(clip: Clip, samples_per_frame: int) -> list[float]:
    count = math.ceil((clip.last_frame - clip.first_frame) * samples_per_frame - 1e-3)
    if count > MAX_SAMPLES:
        raise ExportError(Message.TOO_LONG.text(name=clip.name, count=count, limit=MAX_SAMPLES))
    if count <= 0:
        return [clip.first_frame, clip.first_frame]
    return [clip.first_frame + step / samples_per_frame for step in range(count)] + [
        clip.last_frame
    ]


def place_on_armature(mesh: Object, depsgraph: Depsgraph) -> list[float]:
    """A skinned mesh's matrix as its armature sees it. Skinning takes this to be constant."""
    armature = deformer_of(mesh) or mesh
    seen_from = armature.evaluated_get(depsgraph).matrix_world
    if abs(seen_from.determinant()) < 1e-15:
        return []
    matrix = seen_from.inverted_safe() @ mesh.evaluated_get(depsgraph).matrix_world
    return [value for row in range(3) for value in matrix[row][:]]


@dataclass
class Recorder:
    scene: Scene
    joints: list[Joint]
    surfaces: list[Surface]
    samples_per_frame: int
    #: `place_on_armature` of each skinned mesh, at rest.
    places: dict[Object, list[float]]
    warnings: Warnings

    def record(self, clip: Clip) -> Recording:
        seconds = self.scene.render.fps_base / self.scene.render.fps
        frames = _frames(clip, self.samples_per_frame)
        times = [(frame - clip.first_frame) * seconds for frame in frames]
        # A single pose is held for one frame, since players divide by the duration.
        times[-1] = times[-1] or seconds
        recording = Recording(
            clip,
            seconds,
            times,
            {joint: [] for joint in self.joints},
            {surface: [] for surface in self.surfaces if surface.morphs},
        )
        worlds = {joint: joint.bind for joint in self.joints}
        unbinds = {joint: joint.local_bind().inverted() for joint in self.joints}
        for frame in frames:
            self.scene.frame_set(math.floor(frame), subframe=frame % 1)
            depsgraph = bpy.context.evaluated_depsgraph_get()
            for joint in self.joints:
                worlds[joint] = local = unflattened(joint.world(depsgraph), worlds[joint])
                if joint.parent:
                    local = worlds[joint.parent].inverted_safe() @ local
                recording.deltas[joint].append(unbinds[joint] @ local)
            for surface, keys in recording.weights.items():
                keys.append(morph_weights(surface.source, surface.morphs, depsgraph))
            self._check_places(depsgraph)
        return recording

    def _check_places(self, depsgraph: Depsgraph) -> None:
        for mesh, at_rest in self.places.items():
            pairs = zip(at_rest, place_on_armature(mesh, depsgraph), strict=False)
            if not all(math.isclose(a, b, rel_tol=1e-3, abs_tol=1e-2) for a, b in pairs):
                self.warnings.add(Message.SLIDES_ON_ARMATURE, name=mesh.name)
