"""File > Export > Rig3D JSON. Blender evaluates the annotations here to make the options."""

from dataclasses import fields
from pathlib import Path
from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, IntProperty, StringProperty
from bpy_extras.io_utils import ExportHelper

from .export import export
from .options import ANIMATION_SOURCES, MAX_SAMPLES_PER_FRAME, Options
from .report import ExportError
from .translations import TRANSLATIONS


class ExportRig3D(bpy.types.Operator, ExportHelper):  # type: ignore[misc]
    bl_idname = "export_scene.rig3d"
    bl_label = "Export Rig3D JSON"
    bl_description = "Export animated models for Rig3D and FlexGLTF in TurboWarp"

    filepath: StringProperty(subtype="FILE_PATH", options={"HIDDEN"})  # type: ignore[valid-type]
    filename_ext = ".json"
    filter_glob: StringProperty(default="*.json", options={"HIDDEN"})  # type: ignore[valid-type]
    selected_only: BoolProperty(  # type: ignore[valid-type]
        name="Selected Only", description="Leave out objects that are not selected"
    )
    deform_bones_only: BoolProperty(  # type: ignore[valid-type]
        name="Deform Bones Only", description="Leave out bones that move no vertex"
    )
    textures: BoolProperty(  # type: ignore[valid-type]
        name="Embed Textures", description="Store the pictures in the file", default=True
    )
    shape_keys: BoolProperty(  # type: ignore[valid-type]
        name="Shape Keys", description="Export shape keys as morphs", default=True
    )
    animations: EnumProperty(  # type: ignore[valid-type]
        name="Animations", description="What becomes an animation", items=ANIMATION_SOURCES
    )
    samples_per_frame: IntProperty(  # type: ignore[valid-type]
        name="Samples per Frame",
        description="More samples follow fast moves better and make a bigger file",
        default=1,
        min=1,
        max=MAX_SAMPLES_PER_FRAME,
    )

    # Blender's stubs spell the result as a set of literals that only they can name.
    def execute(self, context: bpy.types.Context | None) -> set[Any]:
        options = Options(**{field.name: getattr(self, field.name) for field in fields(Options)})
        try:
            warnings = export(Path(bpy.path.abspath(self.filepath)), options)
        except ExportError as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        for warning in warnings:
            self.report({"WARNING"}, warning)
        return {"FINISHED"}


def _menu_item(menu: bpy.types.Menu, _context: bpy.types.Context) -> None:
    assert menu.layout
    menu.layout.operator(ExportRig3D.bl_idname, text="Rig3D JSON (.json)")


def register() -> None:
    bpy.utils.register_class(ExportRig3D)
    bpy.types.TOPBAR_MT_file_export.append(_menu_item)  # type: ignore[arg-type]
    bpy.app.translations.register(__name__, TRANSLATIONS)


def unregister() -> None:
    bpy.app.translations.unregister(__name__)
    bpy.types.TOPBAR_MT_file_export.remove(_menu_item)  # type: ignore[arg-type]
    bpy.utils.unregister_class(ExportRig3D)
