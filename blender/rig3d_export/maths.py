"""Splits matrices into the parts that a track can hold, and rounds numbers for the file."""

import math
from collections.abc import Iterable
from typing import Any

from mathutils import Matrix, Vector

from .report import ExportError, Message

#: Blender's (x, y, z) becomes (x, z, -y).
Y_UP = Matrix(((1, 0, 0, 0), (0, 0, 1, 0), (0, -1, 0, 0), (0, 0, 0, 1)))

_AXIS_PAIRS = ((0, 1), (0, 2), (1, 2))
_MIN_SHEAR = 1e-4
_NO_LENGTH = 1e-7
#: A scale of 0 becomes this, so that the children's matrices can still be worked out.
_MIN_SCALE = 1e-5


def rounded(values: Iterable[float]) -> list[float]:
    """Six decimals. Whole numbers lose their `.0`."""
    numbers = [round(float(value), 6) for value in values]
    if not all(map(math.isfinite, numbers)):
        raise ExportError(Message.NOT_FINITE.text())
    return [int(number) if number.is_integer() else number for number in numbers]


def items_of(array: object) -> list[Any]:
    """One of Blender's property arrays, which its stubs do not know to be iterable."""
    assert hasattr(array, "__getitem__")
    return list(array[:])


def _columns(matrix: Matrix) -> list[Vector]:
    rows = matrix.to_3x3().transposed()
    return [rows[axis].copy() for axis in range(3)]


def _from_columns(columns: list[Vector]) -> Matrix:
    return Matrix([column[:] for column in columns]).transposed()


def is_sheared(matrix: Matrix) -> bool:
    axes = [column.normalized() for column in _columns(matrix)]
    return any(abs(axes[a].dot(axes[b])) > _MIN_SHEAR for a, b in _AXIS_PAIRS)


def rotation_and_scale(matrix: Matrix, near: Matrix) -> tuple[Matrix, Vector]:
    """For a matrix without shear. `near` settles what a zero or negative scale leaves open."""
    columns, hints = _columns(matrix), _columns(near)
    longest, middle, shortest = sorted(range(3), key=lambda axis: -columns[axis].length)
    axes = list(hints)
    if columns[longest].length > _NO_LENGTH:
        axes[longest] = columns[longest].normalized()
    choices = (columns[middle], hints[middle], hints[shortest])
    across = [choice - choice.project(axes[longest]) for choice in choices]
    least = _NO_LENGTH * max(1.0, 10 * columns[longest].length)
    axes[middle] = next((each for each in across if each.length > least), across[-1]).normalized()
    axes[shortest] = axes[(shortest + 1) % 3].cross(axes[(shortest + 2) % 3])  # type: ignore[assignment]
    if axes[shortest].dot(columns[shortest]) < -least:
        # One axis is mirrored. Take the one that turns least from `near`.
        axes[shortest] = -axes[shortest]
        mirrored = min(range(3), key=lambda axis: axes[axis].dot(hints[axis]))
        axes[mirrored] = -axes[mirrored]
    scale = Vector([axis.dot(column) for axis, column in zip(axes, columns, strict=True)])
    return _from_columns(axes), scale


def stretch_axes(matrix: Matrix, near: Matrix) -> Matrix:
    """The rotation V, close to `near`, for which `matrix` times V has no shear.

    This is Jacobi's method. Starting from the last frame's answer keeps V from jumping.
    """
    axes = _columns(near)
    images = _columns(matrix.to_3x3() @ near)
    for _ in range(6):
        for a, b in _AXIS_PAIRS:
            overlap = images[a].dot(images[b])
            if abs(overlap) <= 1e-6 * images[a].length * images[b].length:
                continue
            gap = images[b].length_squared - images[a].length_squared
            angle = math.atan(2 * overlap / gap) / 2 if gap else math.pi / 4
            cos, sin = math.cos(angle), math.sin(angle)
            for each in (axes, images):
                each[a], each[b] = each[a] * cos - each[b] * sin, each[a] * sin + each[b] * cos
    return _from_columns(axes).to_quaternion().normalized().to_matrix()


def rigid(matrix: Matrix) -> Matrix:
    """A matrix's translation and rotation."""
    rotation, _ = rotation_and_scale(matrix, Matrix.Identity(3))
    return Matrix.Translation(matrix.translation[:]) @ rotation.to_4x4()


def is_flat(matrix: Matrix) -> bool:
    lengths = [column.length for column in _columns(matrix)]
    volume = abs(matrix.to_3x3().determinant())
    return min(lengths) < _MIN_SCALE or volume < _MIN_SCALE * math.prod(lengths)


def unflattened(matrix: Matrix, near: Matrix) -> Matrix:
    """The matrix itself or, where a scale of 0 has flattened it, one all but equal that inverts."""
    if not is_flat(matrix):
        return matrix
    axes = stretch_axes(matrix, Matrix.Identity(3))
    rotation, scale = rotation_and_scale(matrix.to_3x3() @ axes, rigid(near).to_3x3() @ axes)
    kept = [size if abs(size) > _MIN_SCALE else _MIN_SCALE for size in scale[:]]
    linear = rotation @ Matrix.Diagonal(kept) @ axes.transposed()
    return Matrix.Translation(matrix.translation[:]) @ linear.to_4x4()
