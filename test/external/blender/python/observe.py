"""Asks Blender where vertices are and what state it is in. None of this uses the exporter."""

import math

import bpy
from kit import configure, empty_file
from mathutils import Matrix


def vertices():
    """Each visible mesh's vertices, in the file's axes."""
    depsgraph = bpy.context.evaluated_depsgraph_get()
    found = {}
    for thing in bpy.context.scene.objects:
        wanted = not bpy.context.selected_objects or thing.select_get() or thing.find_armature()
        if thing.type == "MESH" and thing.visible_get() and wanted:
            evaluated = thing.evaluated_get(depsgraph)
            points = [evaluated.matrix_world @ vertex.co for vertex in evaluated.data.vertices]
            found[thing.name] = [value for x, y, z in points for value in (x, z, -y)]
    return found


def _stop_everything(pose_position):
    if bpy.context.mode != "OBJECT":
        bpy.ops.object.mode_set(mode="OBJECT")
    for owner in [*bpy.data.objects, *bpy.data.shape_keys]:
        if owner.animation_data:
            configure(owner.animation_data, use_tweak_mode=False, action=None, use_nla=False)
            configure(owner.animation_data, action_influence=1, action_blend_type="REPLACE")
    for thing in bpy.data.objects:
        if not any(thing.scale):
            thing.scale = (1, 1, 1)
        if thing.pose:
            thing.data.pose_position = pose_position
            for bone in thing.pose.bones:
                bone.matrix_basis = Matrix()
    for key in bpy.data.shape_keys:
        if "Bulge" in key.key_blocks:
            key.key_blocks["Bulge"].value = 0


def _fresh(build):
    empty_file()
    clips = build()
    bpy.context.view_layer.update()
    return clips


def truth(build, samples_per_frame):
    """Every clip is played in a newly built scene, so that nothing can leak into it."""
    names = list(_fresh(build))
    _stop_everything("REST")
    for key in bpy.data.shape_keys:
        key.animation_data_clear()
        for block in key.key_blocks:
            block.value = 0
    result = {"rest": vertices(), "clips": []}
    for name in names:
        first, last, start = _fresh(build)[name]
        if start:
            _stop_everything("POSE")
            start()
        scene = bpy.context.scene
        poses = []
        for step in range(round((last - first) * samples_per_frame) + 1):
            frame = first + step / samples_per_frame
            scene.frame_set(math.floor(frame), subframe=frame % 1)
            time = (frame - first) * scene.render.fps_base / scene.render.fps
            poses.append({"time": time, "vertices": vertices()})
        result["clips"].append({"name": name, "poses": poses})
    return result


_LOOKED_INTO = {
    "animation_data",
    "nla_tracks",
    "strips",
    "drivers",
    "pose",
    "bones",
    "constraints",
    "modifiers",
    "key_blocks",
    "vertices",
    "vertex_groups",
    "slots",
}
_NOT_STATE = {"rna_type", "execution_time", "has_data", "pixels", "total_vert_sel"}


def _plain(value):
    if isinstance(value, bpy.types.bpy_struct):
        return type(value).__name__, getattr(value, "name", getattr(value, "identifier", ""))
    if hasattr(value, "__len__") and not isinstance(value, str | set):
        return [_plain(item) for item in value]
    return value


def _note(state, path, struct):
    for described in struct.bl_rna.properties:
        name = described.identifier
        if name in _NOT_STATE:
            continue
        value = getattr(struct, name)
        if described.type == "COLLECTION":
            state[f"{path}.{name}"] = len(value)
            for at, item in enumerate(value if name in _LOOKED_INTO else []):
                _note(state, f"{path}.{name}[{at}]", item)
        elif name in _LOOKED_INTO and value:
            _note(state, f"{path}.{name}", value)
        else:
            state[f"{path}.{name}"] = _plain(value)


def state():
    """Every property of the data that an export could touch, by its path."""
    bpy.context.view_layer.update()
    found = {
        "data": sorted(map(repr, bpy.data.user_map())),
        "mode": bpy.context.mode,
        "active": repr(bpy.context.view_layer.objects.active),
        "selected": sorted(map(repr, bpy.context.selected_objects)),
        "custom": [(thing.name, thing.get("grip")) for thing in bpy.data.objects],
    }
    for kind in ("scenes", "objects", "meshes", "armatures", "shape_keys", "actions", "images"):
        for block in getattr(bpy.data, kind):
            _note(found, repr(block), block)
    return found


def changes_since(before):
    after = state()
    return [
        f"{path}: {before.get(path)} became {after.get(path)}"
        for path in sorted(before.keys() | after.keys())
        if before.get(path) != after.get(path)
    ]
