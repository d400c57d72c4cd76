"""Installs the zip as a user would, and exports through the operator that the menu calls."""

import json
import sys
from pathlib import Path

import bpy

folder = Path(sys.argv[-1])
archive = str(folder / "rig3d-blender.zip")
if bpy.app.version >= (4, 2, 0):
    bpy.ops.extensions.package_install_files(
        filepath=archive, repo="user_default", enable_on_install=True
    )
    module = "bl_ext.user_default.rig3d_export"
else:
    bpy.ops.preferences.addon_install(filepath=archive)
    module = "rig3d_export"
    bpy.ops.preferences.addon_enable(module=module)


def menu_items():
    items = bpy.types.TOPBAR_MT_file_export._dyn_ui_initialize()
    return sum(item.__module__.startswith(module) for item in items)


bpy.ops.wm.open_mainfile(filepath=str(folder / "模型.blend"))
bpy.ops.export_scene.rig3d(filepath=str(folder / "installed.json"), textures=False)
report = {"installedAt": sys.modules[module].__file__, "menuItems": menu_items()}

view = bpy.context.preferences.view
chinese = "zh_HANS" if bpy.app.version >= (4, 0, 0) else "zh_CN"
report["hasChinese"] = chinese in bpy.app.translations.locales
if report["hasChinese"]:
    view.language = chinese
view.use_translate_tooltips = view.use_translate_interface = True
operator = sys.modules[module].ui.ExportRig3D
described = bpy.ops.export_scene.rig3d.get_rna_type().properties
options = [described[name] for name in operator.__annotations__ if not described[name].is_hidden]
options += described["animations"].enum_items
labels = [text for each in options for text in (each.name, each.description)]
report["labels"] = [bpy.app.translations.pgettext_iface(label) for label in labels]
report["labels"].append(bpy.app.translations.pgettext_iface(operator.bl_label, "Operator"))
try:
    bpy.ops.export_scene.rig3d(filepath=str(folder / "missing" / "installed.json"))
except RuntimeError as error:
    report["error"] = str(error)

bpy.ops.preferences.addon_disable(module=module)
report["menuItemsAfterwards"] = menu_items()
(folder / "install-report").write_text(json.dumps(report))
