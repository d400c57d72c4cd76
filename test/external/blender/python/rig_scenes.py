"""Scenes about bones and the ways in which they move."""

import bpy
from kit import (
    add,
    animate,
    armature,
    bend,
    character,
    clip,
    configure,
    hop,
    playing,
    push_down,
    scene,
    skin,
    tube,
    turn,
    weigh,
)


@scene()
def several_actions():
    rig, _ = character()
    stranger = armature("Stranger", bones=("Wing",))
    bend(stranger, "Flap", "Wing")
    stranger.animation_data.action = None
    camera = add("Camera", bpy.data.cameras.new("Camera"))
    animate(camera, "Pan", (camera, "location", {1: (0, 0, 0), 9: (5, 0, 0)}))
    hand = rig.pose.bones["Hand"]
    pose = animate(rig, "Pose", (hand, "rotation_quaternion", {4: turn(0.7)}))
    keys = {1: (0, 0, 0), 10: (0, 0, 0), 11: (0, 0.5, 0), 20: (0, 0.5, 0)}
    wait = animate(rig, "Wait", (hand, "location", keys))
    clips = clip(rig, hop(rig), 3, 10) | clip(rig, bend(rig))
    bend_action = rig.animation_data.action
    bend_action.pose_markers.new("Hit").frame = 7
    # The user is in the middle of things: between frames, with changes that are not keyed.
    bpy.context.scene.frame_set(4, subframe=0.5)
    hand.rotation_quaternion = turn(0, 0, 1)
    rig.pose.bones["Arm"].rotation_quaternion = turn(-1)
    camera.location = (7, 7, 7)
    return clips | clip(rig, pose, 4, 4) | clip(rig, wait, 1, 20)


@scene()
def ik_and_constraints():
    rig, _ = character(loose=("Goal",))
    bones = rig.pose.bones
    reach = configure(bones["Arm"].constraints.new("IK"), target=rig, subtarget="Goal")
    lamp = add("Lamp", location=(2, 1, 4))
    bones["Hand"].constraints.new("DAMPED_TRACK").target = lamp
    rig["grip"] = 1.0
    variable = reach.driver_add("influence").driver.variables.new()
    configure(variable.targets[0], id=rig, data_path='["grip"]')
    rig.animation_data.drivers[0].driver.type = "AVERAGE"
    goal = (bones["Goal"], "location", {1: (0, 0, -1), 9: (0.8, 0.5, -1.5)})
    fade = animate(rig, "Let go", goal, (rig, '["grip"]', {1: 1.0, 9: 0.2}))
    swing = animate(lamp, "Swing", (lamp, "location", {1: (2, 1, 4), 9: (-2, 1, 3)}))
    return clip(rig, fade) | clip(rig, animate(rig, "Reach", goal)) | clip(lamp, swing)


@scene(deform_bones_only=True)
def deform_bones_only():
    clips = ik_and_constraints()
    bpy.data.armatures["Rig"].bones["Arm"].use_deform = False
    weigh(bpy.data.objects["Body"], "Root", range(42), 0.3)
    return clips


@scene(selected_only=True)
def scaled_armature():
    """As Mixamo's are: a hundredth of the size and turned. Only the mesh is selected."""
    rig, body = character(scale=(0.01,) * 3, rotation_euler=(1.57, 0, 0.4), location=(0.02, 0, 0))
    tube("Unselected")
    body.select_set(True)
    return clip(rig, hop(rig), 3, 10) | clip(rig, bend(rig))


@scene(old_readers=False)
def unevenly_scaled_armature():
    rig, _ = character(scale=(2, -0.7, 1.3), rotation_euler=(0.2, 0, 0.4))
    return clip(rig, hop(rig), 3, 10) | clip(rig, bend(rig))


@scene()
def nla_strips():
    rig, _ = character()
    clips = clip(rig, hop(rig), 3, 10)
    push_down(rig, "Lower", 1)
    clips |= clip(rig, bend(rig))
    push_down(rig, "Upper", 2).blend_type = "COMBINE"
    clips |= clip(rig, bend(rig, "Wave", "Hand"))
    configure(rig.animation_data, action_influence=0.5, action_blend_type="ADD")
    bpy.context.scene.frame_set(5)
    return clips


@scene()
def nla_tweak_mode():
    clips = nla_strips()
    animation = bpy.data.objects["Rig"].animation_data
    animation.nla_tracks.active = animation.nla_tracks["Lower"]
    animation.nla_tracks["Lower"].strips[0].select = True
    animation.use_tweak_mode = True
    return clips


@scene(animations="NLA_TRACKS")
def nla_tracks():
    rig, _ = character()
    box = tube("Box", 1, location=(2, 0, 0))
    hop(rig)
    push_down(rig, "Jump", 5).repeat = 2
    animate(box, "Slide", (box, "location", {1: (2, 0, 0), 5: (3, 1, 0)}))
    push_down(box, "Jump", 7)
    bend(rig)
    push_down(rig, "Bow", 1)
    rig.animation_data.nla_tracks["Bow"].is_solo = True

    def only(name):
        rig.animation_data.nla_tracks["Bow"].is_solo = False
        for owner in (rig, box):
            owner.animation_data.use_nla = True
            for track in owner.animation_data.nla_tracks:
                track.mute = track.name != name

    return {"Jump": (5, 19, lambda: only("Jump")), "Bow": (1, 9, lambda: only("Bow"))}


@scene(animations="SCENE")
def timeline():
    nla_strips()
    configure(bpy.context.scene, frame_start=2, frame_end=12)
    return {"Scene": (2, 12, None)}


@scene()
def chinese_names():
    rig, _ = character("骨架", "身体", ("根", '手臂 "左"', "__proto__"))
    return clip(rig, bend(rig, "挥手", '手臂 "左"')) | clip(rig, hop(rig, "__proto__", "根"), 3, 10)


@scene()
def two_armatures():
    first, _ = character()
    second, _ = character("Pet", "Fur", location=(2, 0, 0), scale=(0.5,) * 3)
    configure(second, parent=first, parent_type="BONE", parent_bone="Arm")
    return clip(first, bend(first)) | clip(second, hop(second), 3, 10)


@scene(samples_per_frame=2)
def ntsc():
    configure(bpy.context.scene.render, fps=30, fps_base=1.001)
    rig, _ = character()
    return clip(rig, bend(rig, last=31.5), 1, 31.5)


@scene()
def no_inherited_rotation():
    rig, _ = character()
    rig.data.bones["Hand"].use_inherit_rotation = False
    rig.data.bones["Root"].use_local_location = False
    return clip(rig, bend(rig)) | clip(rig, hop(rig), 3, 10)


@scene(old_readers=False)
def scale_inheritance():
    clips = {}
    for at, mode in enumerate(("FULL", "FIX_SHEAR", "ALIGNED", "AVERAGE", "NONE")):
        rig, _ = character(f"Rig {mode}", f"Body {at}", location=(at, 0, 0))
        rig.data.bones["Arm"].inherit_scale = mode
        bones = rig.pose.bones
        squash = (bones["Root"], "scale", {1: (1, 1, 1), 9: (1.8, 0.5, 1.1)})
        lean = (bones["Arm"], "rotation_quaternion", {1: turn(0), 9: turn(1, 0.4, 0.3)})
        clips |= clip(rig, animate(rig, mode, squash, lean))
    return clips


@scene(old_readers=False)
def zero_and_negative_scale():
    rig, _ = character()
    arm, hand = rig.pose.bones["Arm"], rig.pose.bones["Hand"]
    wave = (hand, "rotation_quaternion", {1: turn(0), 9: turn(1, 0.4)})
    sizes = {"Vanish": (0, 0, 0), "Flatten": (1, 1, 0), "Mirror": (-1, 1, 1)}
    clips = {}
    for name, size in sizes.items():
        keys = {1: (1, 1, 1), 5: size, 7: size, 9: (1, 1, 1)}
        clips |= clip(rig, animate(rig, name, wave, (arm, "scale", keys)))
    return clips


@scene()
def action_slots():
    """Before Blender 4.4 there are no slots, and this is one plain action."""
    rig, _ = character()
    action = bend(rig, "Duet")
    if not hasattr(action, "slots"):
        return clip(rig, action)
    box = tube("Box", 1, location=(2, 0, 0))
    animate(box, "Box", (box, "location", {1: (2, 0, 0), 12: (3, 1, 0)}), action=action)
    moves = bend(rig, "Moves", "Hand")
    moves.slots[0].name_display = "Wave"
    root = rig.pose.bones["Root"]
    animate(rig, "Step", (root, "location", {2: (0, 0, 0), 6: (1, 0, 0)}), action=moves)
    playing(rig, action)()
    return {
        "Duet": (1, 12, lambda: (playing(rig, action)(), playing(box, action, 1)())),
        "Moves_Wave": (1, 9, playing(rig, moves)),
        "Moves_Step": (2, 6, playing(rig, moves, 1)),
    }


@scene()
def edit_mode():
    rig = armature()
    skin(tube(), rig)
    clips = clip(rig, bend(rig))
    rig.data.pose_position = "REST"
    rig.select_set(True)
    bpy.ops.object.mode_set(mode="EDIT")
    return clips
