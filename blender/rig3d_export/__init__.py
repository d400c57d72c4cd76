"""Exports meshes, bones and animations as the flat JSON that Rig3D and FlexGLTF read."""

from .ui import register, unregister

__all__ = ["register", "unregister"]

# Blender 4.2 and later read blender_manifest.toml instead.
bl_info = {
    "name": "Rig3D JSON exporter",
    "description": "Export animated models for Rig3D and FlexGLTF in TurboWarp",
    "author": "Rig3D",
    "version": (2, 0, 0),
    "blender": (3, 4, 0),
    "location": "File > Export",
    "category": "Import-Export",
}
