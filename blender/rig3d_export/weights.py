"""Which joints each vertex follows."""

from bpy.types import Mesh, Object

from .cast import armature_modifiers, deformer_of
from .report import Message, Warnings
from .skeleton import Joint, Skeleton

MAX_INFLUENCES = 4
#: Blender's Armature modifier leaves a vertex alone up to this total weight.
_MIN_WEIGHT = 0.0001


def _group_joints(thing: Object, skeleton: Skeleton, warnings: Warnings) -> dict[int, Joint]:
    armature = deformer_of(thing)
    if not armature or not armature.pose:
        return {}
    bones = {bone.name: bone.bone for bone in armature.pose.bones if bone.bone.use_deform}
    groups = [group for group in thing.vertex_groups if group.name in bones]
    modifiers = armature_modifiers(thing)
    if (
        len(modifiers) > 1
        or any(m.use_deform_preserve_volume or m.use_bone_envelopes for m in modifiers)
        or any(modifier.vertex_group for modifier in modifiers)
        or any(bones[group.name].bbone_segments > 1 for group in groups)
    ):
        warnings.add(Message.PLAIN_SKINNING, name=thing.name)
    if modifiers and not modifiers[0].use_vertex_groups:
        return {}
    return {group.index: skeleton.bone_joint(armature, group.name) for group in groups}


def vertex_influences(
    thing: Object, mesh: Mesh, skeleton: Skeleton, warnings: Warnings
) -> list[list[tuple[Joint, float]]]:
    """Up to four for each vertex, heaviest first. An unweighted vertex follows its object."""
    joints = _group_joints(thing, skeleton, warnings)
    influences = []
    crowded = False
    for vertex in mesh.vertices:
        weighted = [each for each in vertex.groups if each.group in joints and each.weight > 0]
        weighted.sort(key=lambda each: -each.weight)
        kept = weighted[:MAX_INFLUENCES]
        total = sum(each.weight for each in kept)
        crowded = crowded or sum(each.weight for each in weighted) > total * 1.001
        if total > _MIN_WEIGHT:
            influences.append([(joints[each.group], each.weight / total) for each in kept])
        else:
            influences.append([(skeleton.object_joint(thing), 1.0)])
    if crowded:
        warnings.add(Message.MANY_INFLUENCES, name=thing.name)
    return influences
