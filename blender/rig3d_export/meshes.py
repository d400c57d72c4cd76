"""The file's meshes: one for each material of each surface."""

from bpy.types import Material
from mathutils import Vector

from .geometry import Shape, Surface
from .materials import Look, Materials
from .maths import rounded
from .naming import Names
from .report import Message, Warnings
from .skeleton import Joint
from .weights import MAX_INFLUENCES

_MAX_SIMPLE3D_BONES = 128


def _flat(vectors: list[Vector], corners: list[int]) -> list[float]:
    return rounded(value for corner in corners for value in vectors[corner][:])


def _uv(surface: Surface, corners: list[int], look: Look) -> list[float]:
    layer = surface.uvs.get(look.uv_layer) or surface.uvs.get("")
    if not layer:
        return [0, 0] * len(corners)
    points = [look.uv_matrix @ Vector((*layer[corner], 0)) for corner in corners]
    return rounded(value for point in points for value in (point.x, 1 - point.y))


def _morph(name: str, weight: float, base: Shape, shape: Shape, corners: list[int]) -> object:
    offsets = [shape.positions[corner] - base.positions[corner] for corner in corners]
    turns = [shape.normals[corner] - base.normals[corner] for corner in corners]
    moved = [
        at for at in range(len(corners)) if offsets[at].length > 1e-6 or turns[at].length > 1e-3
    ]
    return {
        "name": name,
        "weight": rounded([weight])[0],
        "corners": moved,
        "v": _flat(offsets, moved),
        "n": _flat(turns, moved),
    }


class MeshWriter:
    def __init__(
        self,
        surfaces: list[Surface],
        joints: dict[Joint, int],
        materials: Materials,
        warnings: Warnings,
    ) -> None:
        self._joints = joints
        self._materials = materials
        self._warnings = warnings
        self._names = Names(surface.source.name_full for surface in surfaces)

    def write(self, surface: Surface, material: Material | None) -> dict[str, object]:
        corners = surface.triangles[material]
        look = self._materials.look_of(material)
        name = surface.source.name_full
        if len(surface.triangles) > 1:
            name = self._names.claim(f"{name}_{look.name}")
        mesh: dict[str, object] = {
            "name": name,
            "mat": look.name,
            "tex": look.image_name,
            "v": _flat(surface.shape.positions, corners),
            "uv": _uv(surface, corners, look),
            **self._skin(name, [surface.influences[corner] for corner in corners]),
            "n": _flat(surface.shape.normals, corners),
        }
        if look.position is not None:
            mesh["material"] = look.position
        if look.color_layer is not None and (colors := surface.colors.get(look.color_layer)):
            mesh["col"] = rounded(value for corner in corners for value in colors[corner])
        if surface.morphs:
            mesh["morphs"] = [
                _morph(key, weight, surface.shape, shape, corners)
                for (key, shape), weight in zip(
                    surface.morphs.items(), surface.weights, strict=True
                )
            ]
        return mesh

    def _skin(self, name: str, influences: list[list[tuple[Joint, float]]]) -> dict[str, object]:
        # In a file without bones, the one handle is 0 and names nothing.
        bones = {joint: self._joints.get(joint, 0) for each in influences for joint, _ in each}
        handles = sorted(bones.values())
        if len(handles) > _MAX_SIMPLE3D_BONES:
            self._warnings.add(Message.MANY_HANDLES, name=name, count=len(handles))
        slots = {joint: handles.index(bone) for joint, bone in bones.items()}
        indices: list[int] = []
        weights: list[float] = []
        for each in influences:
            unused = [0] * (MAX_INFLUENCES - len(each))
            indices += [slots[joint] for joint, _ in each] + unused
            weights += [*(weight for _, weight in each), *unused]
        return {"b_idx": indices, "b_wt": rounded(weights), "handles": handles}
