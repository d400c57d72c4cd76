"""Parts to build test scenes from."""

import math

import bpy
from mathutils import Euler

SCENES = {}
CHAIN = ("Root", "Arm", "Hand")


def scene(old_readers=True, **options):
    """Registers a builder. It returns {clip name: (first frame, last frame, start it playing)}."""

    def register(build):
        SCENES[build.__name__] = {"build": build, "options": options, "old_readers": old_readers}
        return build

    return register


def empty_file():
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)


def add(name, data=None, **properties):
    thing = bpy.data.objects.new(name, data)
    bpy.context.scene.collection.objects.link(thing)
    return configure(thing, **properties)


def configure(thing, **properties):
    for name, value in properties.items():
        setattr(thing, name, value)
    return thing


def armature(name="Rig", bones=CHAIN, loose=(), **properties):
    """A slightly bent chain up the Z axis, one unit a bone, and `loose` bones beside it."""
    rig = add(name, bpy.data.armatures.new(name), **properties)
    bpy.context.view_layer.objects.active = rig
    bpy.ops.object.mode_set(mode="EDIT")
    parent = None
    for at, bone_name in enumerate(bones):
        parent = configure(
            rig.data.edit_bones.new(bone_name),
            head=(0, 0.1 * (at % 2), at),
            tail=(0, 0.1 * ((at + 1) % 2), at + 1),
            roll=0.3 * at,
            parent=parent,
        )
    for bone_name in loose:
        bone = rig.data.edit_bones.new(bone_name)
        configure(bone, head=(0.5, 0, 2.5), tail=(0.5, 0.5, 2.5), use_deform=False)
    bpy.ops.object.mode_set(mode="OBJECT")
    return rig


def tube(name="Body", height=3, uvs=True, **properties):
    """An open tube up the Z axis: rings of 6 vertices, half a unit apart."""
    rings = height * 2 + 1
    points = [
        (0.3 * math.cos(side * math.tau / 6), 0.3 * math.sin(side * math.tau / 6), ring / 2)
        for ring in range(rings)
        for side in range(6)
    ]
    starts = [
        (ring * 6 + side, ring * 6 + (side + 1) % 6)
        for ring in range(rings - 1)
        for side in range(6)
    ]
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata(points, [], [(a, b, b + 6, a + 6) for a, b in starts])
    if uvs:
        layer = mesh.uv_layers.new()
        for face in mesh.polygons:
            ring, side = divmod(face.index, 6)
            for loop, (across, up) in zip(
                face.loop_indices, ((0, 0), (1, 0), (1, 1), (0, 1)), strict=True
            ):
                layer.data[loop].uv = ((side + across) / 6, (ring + up) / (rings - 1))
    return add(name, mesh, **properties)


def weigh(mesh, group, vertices, weight):
    groups = mesh.vertex_groups
    (groups.get(group) or groups.new(name=group)).add(list(vertices), weight, "REPLACE")


def skin(mesh, rig, bones=CHAIN):
    """The weights do not sum to 1, as painted ones rarely do."""
    for vertex in mesh.data.vertices:
        for at, bone in enumerate(bones):
            weight = 0.8 - abs(vertex.co.z - at - 0.5) * 0.7
            if weight > 0:
                weigh(mesh, bone, [vertex.index], weight)
    mesh.modifiers.new("Armature", "ARMATURE").object = rig
    mesh.parent = rig
    return mesh


def character(name="Rig", body="Body", bones=CHAIN, loose=(), **properties):
    rig = armature(name, bones, loose, **properties)
    return rig, skin(tube(body), rig, bones)


def turn(x, y=0, z=0):
    return tuple(Euler((x, y, z)).to_quaternion())


def animate(owner, name, *curves, action=None):
    """Makes and assigns an action. A curve is (thing, property, {frame: value})."""
    owner.animation_data_create().action = action
    if action:
        owner.animation_data.action_slot = action.slots.new(owner.id_type, name)
    for thing, path, keys in curves:
        before = thing.path_resolve(path)
        before = tuple(before) if hasattr(before, "__len__") else before
        for frame, value in keys.items():
            put(thing, path, value)
            thing.keyframe_insert(path, frame=frame)
        put(thing, path, before)
    if not action:
        configure(owner.animation_data.action, name=name, use_fake_user=True)
    return owner.animation_data.action


def put(thing, path, value):
    if path.startswith("["):
        thing[path[2:-2]] = value
    else:
        setattr(thing, path, value)


def bend(rig, name="Bend", bone="Arm", last=9):
    keys = {1: turn(0), (1 + last) / 2: turn(1.1, 0.3, 0.2), last: turn(-0.5, 0, 0.6)}
    return animate(rig, name, (rig.pose.bones[bone], "rotation_quaternion", keys))


def hop(rig, name="Hop", bone="Root"):
    keys = {3: (0, 0, 0), 6: (0.2, 1, 0.4), 10: (0, 0.1, 1)}
    return animate(rig, name, (rig.pose.bones[bone], "location", keys))


def playing(owner, action, slot=0):
    def start():
        owner.animation_data_create().action = action
        if hasattr(action, "slots"):
            owner.animation_data.action_slot = action.slots[slot]

    return start


def clip(owner, action, first=1, last=9):
    return {action.name: (first, last, playing(owner, action))}


def push_down(owner, track_name, start):
    animation = owner.animation_data
    track = configure(animation.nla_tracks.new(), name=track_name)
    strip = track.strips.new(animation.action.name, start, animation.action)
    animation.action = None
    return strip


def material(name, color=(0.8, 0.8, 0.8, 1)):
    made = bpy.data.materials.new(name)
    if bpy.app.version < (5, 0, 0):
        made.use_nodes = True
    principled(made).inputs["Base Color"].default_value = color
    return made


def principled(made):
    return next(node for node in made.node_tree.nodes if node.type == "BSDF_PRINCIPLED")


def texture(made, image, socket=None):
    node = configure(made.node_tree.nodes.new("ShaderNodeTexImage"), image=image)
    if socket:
        made.node_tree.links.new(node.outputs["Color"], socket)
    return node


def picture(name, bottom, top):
    """Two pixels by two, painted and never saved."""
    image = bpy.data.images.new(name, 2, 2, alpha=True)
    image.pixels = [*bottom, *bottom, *top, *top]
    return image


def shape_key(mesh, name, vertices, offset):
    if not mesh.data.shape_keys:
        mesh.shape_key_add(name="Basis")
    block = configure(mesh.shape_key_add(name=name, from_mix=False), value=0)
    for index in vertices:
        block.data[index].co = [a + b for a, b in zip(block.data[index].co, offset, strict=True)]
    return block
