"""Exports every test scene into a folder, beside what Blender itself says about it."""

import errno
import json
import sys
from pathlib import Path
from unittest import mock

import bpy

HERE = Path(__file__).resolve().parent
sys.path[:0] = [str(HERE), str(HERE.parents[3] / "blender")]

import kit  # noqa: E402
import mesh_scenes  # noqa: E402
import observe  # noqa: E402
import other_formats  # noqa: E402
import rig_scenes  # noqa: E402

from rig3d_export import geometry, recording  # noqa: E402
from rig3d_export.export import export  # noqa: E402
from rig3d_export.options import Options  # noqa: E402
from rig3d_export.report import ExportError  # noqa: E402


def failing(module, name, call):
    """Makes a function of the exporter raise on its nth call."""
    real, calls = getattr(module, name), []

    def stand_in(*arguments):
        calls.append(None)
        if len(calls) == call:
            raise MemoryError
        return real(*arguments)

    return mock.patch.object(module, name, stand_in)


def try_scene(folder, name, build, options, old_readers):
    path = folder / f"{name}.json"
    kit.empty_file()
    build()
    before = observe.state()
    frames = []
    bpy.app.handlers.frame_change_post.append(lambda *_: frames.append(None))
    warnings = export(path, Options(**options))
    result = {
        "oldReaders": old_readers,
        "warnings": warnings,
        "framesEvaluated": len(frames),
        "changes": observe.changes_since(before),
        "failures": [],
    }
    written = path.read_bytes()
    for module, function, call in ((geometry, "_shape", 2), (recording, "unflattened", 8)):
        try:
            with failing(module, function, call):
                export(path, Options(**options))
        except MemoryError:
            whole = path.read_bytes() == written
            result["failures"].append({"changes": observe.changes_since(before), "whole": whole})
    return result | observe.truth(build, options.get("samples_per_frame", 1))


def message_of(path):
    try:
        return "; ".join(export(path, Options()))
    except ExportError as error:
        return str(error)


def try_mistakes(folder):
    folder.mkdir()
    path = folder / "earlier.json"
    path.write_text("earlier")
    kit.empty_file()
    found = {"empty": message_of(path)}
    rig, body = kit.character()
    found["noFolder"] = message_of(folder / "missing" / "model.json")
    with mock.patch("os.fsync", side_effect=OSError(errno.ENOSPC, "No space left on device")):
        found["diskFull"] = message_of(path)
    action = kit.bend(rig, last=500_000)
    found["tooLong"] = message_of(path)
    bpy.data.actions.remove(action)
    body.data.vertices[0].co.x = float("nan")
    found["notFinite"] = message_of(path)
    found["left"] = {each.name: each.read_text() for each in folder.iterdir()}

    kit.empty_file()
    names = [f"Bone {number}" for number in range(5)]
    rig, body = kit.character(bones=names)
    for name in names:
        kit.weigh(body, name, [0], 0.5)
    body.modifiers[0].use_deform_preserve_volume = True
    kit.animate(body, "Drift", (body, "location", {1: (0, 0, 0), 3: (1, 0, 0)}))
    found["approximate"] = message_of(path)
    return found


def main(folder):
    kit.empty_file()
    mesh_scenes.shape_keys()
    export(folder / "frozen.json", Options(shape_keys=False))
    scenes = {name: try_scene(folder, name, **case) for name, case in kit.SCENES.items()}
    report = {
        "version": bpy.app.version_string,
        "scenes": scenes,
        "mistakes": try_mistakes(folder / "mistakes"),
        "otherFormats": other_formats.export_all(folder),
    }
    (folder / "report").write_text(json.dumps(report))
    kit.empty_file()
    mesh_scenes.several_materials()
    bpy.ops.wm.save_as_mainfile(filepath=str(folder / "模型.blend"))


assert rig_scenes  # Importing it registers its scenes.
main(Path(sys.argv[-1]))
