"""Has Blender's own exporters write FBX and OBJ, beside where Blender puts the vertices."""

import bpy
import kit
import observe

SCENES = (
    "several_materials",
    "attachments",
    "mirror_modifier",
    "object_animation",
    "shape_keys",
    "ik_and_constraints",
    "chinese_names",
    "two_armatures",
)
# The exporter's defaults, and then the other way of storing units and axes.
SETTINGS = ({}, {"apply_scale_options": "FBX_SCALE_ALL", "axis_forward": "Y", "axis_up": "Z"})


def export_all(folder):
    found = {}
    for at, name in enumerate(SCENES):
        kit.empty_file()
        kit.SCENES[name]["build"]()
        scene = bpy.context.scene
        kit.configure(scene, frame_start=1, frame_end=9)
        bpy.ops.export_scene.fbx(
            filepath=str(folder / f"{name}.fbx"),
            bake_anim_use_all_actions=False,
            bake_anim_use_nla_strips=False,
            bake_anim_simplify_factor=0,
            **SETTINGS[at % 2],
        )
        found[name] = []
        for frame in (9, 4, 1):
            scene.frame_set(frame)
            time = (frame - 1) * scene.render.fps_base / scene.render.fps
            found[name].append({"time": time, "vertices": observe.vertices()})
        bpy.ops.wm.obj_export(filepath=str(folder / f"{name}.obj"))
    return found
