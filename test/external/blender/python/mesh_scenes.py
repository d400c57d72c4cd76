"""Scenes about meshes, their materials and what they are attached to."""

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
    material,
    picture,
    principled,
    scene,
    shape_key,
    skin,
    texture,
    tube,
    weigh,
)

RED, GREEN, BLUE = (1, 0, 0, 1), (0, 1, 0, 1), (0, 0, 1, 1)


@scene()
def several_materials():
    rig, body = character()
    painted, plain = material("Painted"), material("Plain", GREEN)
    inputs = principled(painted).inputs
    texture(painted, picture("Rough", GREEN, GREEN), inputs["Roughness"])
    texture(painted, picture("Stripes", RED, BLUE), inputs["Base Color"]).interpolation = "Closest"
    for each in (painted, material("Unused"), plain):
        body.data.materials.append(each)
    for face in body.data.polygons:
        face.material_index = 2 if face.index < 6 else 0
        face.use_smooth = True
    return clip(rig, bend(rig))


@scene()
def material_kinds():
    names = ("Packed", "Lost", "Unlit", "Glass", "Colored", "Glowing")
    made = {name: material(name) for name in names}
    for at, name in enumerate(names):
        tube(name, 1, location=(at, 0, 0)).data.materials.append(made[name])
    inputs = {name: principled(made[name]).inputs for name in names}

    packed = picture("Packed", GREEN, RED)
    packed.pack()
    nodes, links = made["Packed"].node_tree.nodes, made["Packed"].node_tree.links
    mapping = nodes.new("ShaderNodeMapping")
    mapping.inputs["Scale"].default_value = (3, 1, 1)
    links.new(nodes.new("ShaderNodeTexCoord").outputs["UV"], mapping.inputs[0])
    node = texture(made["Packed"], packed, inputs["Packed"]["Base Color"])
    links.new(mapping.outputs[0], node.inputs[0])

    lost = configure(bpy.data.images.new("Lost", 1, 1), source="FILE", filepath="//gone.png")
    texture(made["Lost"], lost, inputs["Lost"]["Base Color"])

    grey = bpy.data.images.new("Grey", 1, 1, float_buffer=True)
    grey.pixels = (0.214, 0.214, 0.214, 1)
    texture(made["Unlit"], grey, made["Unlit"].node_tree.get_output_node("ALL").inputs["Surface"])

    inputs["Glass"]["Alpha"].default_value = 0.25
    configure(made["Glass"], blend_method="BLEND", use_backface_culling=True)

    layer = bpy.data.meshes["Colored"].color_attributes.new("Paint", "FLOAT_COLOR", "POINT")
    for item in layer.data:
        item.color = (0.25, 0.5, 1, 1)
    tree = made["Colored"].node_tree
    paint = configure(tree.nodes.new("ShaderNodeVertexColor"), layer_name="Paint")
    tree.links.new(paint.outputs["Color"], inputs["Colored"]["Base Color"])

    glow = inputs["Glowing"]
    (glow.get("Emission Color") or glow["Emission"]).default_value = RED
    glow["Emission Strength"].default_value = 2
    return {}


@scene()
def no_uvs_and_no_bones():
    tube("Cube.001", 1, uvs=False)
    tube("Cube.002", 1, uvs=False, location=(2, 1, 0), scale=(-1, 2, 1))
    tube("Hidden", 1).hide_set(True)
    return {}


@scene()
def attachments():
    rig, body = character()
    for group in body.vertex_groups:
        group.remove(list(range(36, 42)))
    sword = tube("Sword", 1, parent=rig, parent_type="BONE", parent_bone="Hand")
    configure(sword, rotation_euler=(0.5, 0, 0), scale=(0.3, 0.3, 2))
    tube("Gem", 1, parent=sword, location=(0, 0, 1))
    tube("Rock", 1, location=(3, 0, 0))
    bpy.context.scene.frame_set(5)
    return clip(rig, hop(rig), 3, 10) | clip(rig, bend(rig))


@scene()
def groups_that_are_not_bones():
    rig, body = character(loose=("Control",))
    for name in ("Cloth", "Hair", "Mask", "Control"):
        weigh(body, name, range(42), 1)
    return clip(rig, bend(rig))


@scene()
def mirror_modifier():
    rig = armature()
    body = tube()
    for vertex in body.data.vertices:
        vertex.co.x += 0.5
    body.modifiers.new("Mirror", "MIRROR")
    skin(body, rig)
    return clip(rig, bend(rig))


@scene()
def object_animation():
    rig, _ = character()
    pivot = add("Pivot", location=(2, 0, 0))
    tube("Door", 1, parent=pivot, location=(1, 0, 0), scale=(1, 0.2, 2))
    opening = animate(pivot, "Open", (pivot, "rotation_euler", {1: (0, 0, 0), 9: (0, 0, 4)}))
    arm = rig.pose.bones["Arm"]
    walk = (rig, "location", {1: (0, 0, 0), 9: (0, -3, 0)})
    stroll = animate(rig, "Stroll", walk, (arm, "location", {1: (0, 0, 0), 9: (0.4, 0, 0)}))
    return clip(pivot, opening) | clip(rig, stroll)


@scene(old_readers=False)
def growing_from_nothing():
    box = tube("Box", 1, location=(1, 0, 0))
    keys = {1: (0, 0, 0), 9: (1, 2, 1)}
    clips = clip(box, animate(box, "Appear", (box, "scale", keys)))
    bpy.context.scene.frame_set(1)
    return clips


@scene(old_readers=False)
def shape_keys():
    rig, body = character(scale=(2, 2, 2))
    bulge = shape_key(body, "Bulge", range(12, 24), (0.4, 0, 0))
    shape_key(body, "Fixed", range(6), (0, 0, -0.3)).value = 0.5
    driven = shape_key(body, "Driven", range(36, 42), (0, 0.5, 0))
    configure(driven, relative_key=bulge, slider_max=0.8)
    driver = configure(driven.driver_add("value").driver, type="AVERAGE")
    target = configure(driver.variables.new(), type="TRANSFORMS").targets[0]
    configure(target, id=rig, bone_target="Root", transform_type="LOC_Y")
    target.transform_space = "LOCAL_SPACE"
    key = body.data.shape_keys
    breathe = animate(key, "Breathe", (bulge, "value", {1: 0, 5: 1, 9: 0.3}))
    clips = clip(rig, hop(rig), 3, 10) | clip(key, breathe)
    bpy.context.scene.frame_set(5)
    return clips


@scene(old_readers=False)
def everything():
    """Uses every key of the format."""
    clips = several_materials()
    body, rig = bpy.data.objects["Body"], bpy.data.objects["Rig"]
    rig.animation_data.action.pose_markers.new("Hit").frame = 7
    grow = (rig.pose.bones["Hand"], "scale", {1: (1, 1, 1), 3: (2, 2, 2)})
    bulge = shape_key(body, "Bulge", range(12, 18), (0.4, 0, 0))
    breathe = animate(body.data.shape_keys, "Breathe", (bulge, "value", {1: 0, 3: 1}))
    hat = tube("Hat", 1, parent=rig, parent_type="BONE", parent_bone="Hand")
    for item in hat.data.color_attributes.new("Paint", "FLOAT_COLOR", "POINT").data:
        item.color = (1, 0.5, 0, 1)
    return (
        clips
        | clip(rig, animate(rig, "Grow", grow), 1, 3)
        | clip(body.data.shape_keys, breathe, 1, 3)
    )
