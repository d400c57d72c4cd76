"""The exporter without a window."""

import argparse
import sys
from pathlib import Path

import bpy

from .export import export
from .options import ANIMATION_SOURCES, MAX_SAMPLES_PER_FRAME, Options
from .report import ExportError


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="rig3d_export", description="Export as Rig3D JSON.")
    add = parser.add_argument
    add("output", type=Path, help="the .json file to write")
    add("--blend", type=Path, help="open this .blend file first")
    add("--selected-only", action="store_true", help="leave out objects that are not selected")
    add("--deform-bones-only", action="store_true", help="leave out bones that move no vertex")
    add("--no-textures", action="store_true", help="do not embed pictures")
    add("--no-shape-keys", action="store_true", help="freeze shape keys at their present values")
    sources = [source.lower() for source, _, _ in ANIMATION_SOURCES]
    add("--animations", choices=sources, default="actions", help="what becomes an animation")
    samples = range(1, MAX_SAMPLES_PER_FRAME + 1)
    add("--samples-per-frame", type=int, choices=samples, default=1, metavar=f"1..{samples[-1]}")
    return parser


def main(argv: list[str]) -> int:
    """Returns the exit status. Blender keeps the arguments before `--` for itself."""
    parser = _parser()
    arguments = parser.parse_args(argv[argv.index("--") + 1 :] if "--" in argv else argv[1:])
    if arguments.output.suffix.lower() == ".blend":
        parser.error("the output is a .json file; name the .blend file with --blend")
    if not arguments.blend and not bpy.data.filepath:
        parser.error("no .blend file is open; name one with --blend")
    options = Options(
        selected_only=arguments.selected_only,
        deform_bones_only=arguments.deform_bones_only,
        textures=not arguments.no_textures,
        shape_keys=not arguments.no_shape_keys,
        animations=arguments.animations.upper(),
        samples_per_frame=arguments.samples_per_frame,
    )
    try:
        if arguments.blend:
            bpy.ops.wm.open_mainfile(filepath=str(arguments.blend.resolve()))
        warnings = export(arguments.output, options)
    except (ExportError, RuntimeError) as error:
        print(str(error).strip(), file=sys.stderr)
        return 1
    for warning in warnings:
        print(f"Warning: {warning}", file=sys.stderr)
    print(f"Wrote {arguments.output}")
    return 0
