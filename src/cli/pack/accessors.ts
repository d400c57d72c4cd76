import type { Accessor, Document, GLTF, TypedArray } from "@gltf-transform/core";

type Numbers = Float32Array | Uint32Array | Uint16Array | Uint8Array;

/** An accessor over a copy, since transforms write into arrays and a model's are shared. */
export function accessorOf(
  document: Document,
  type: GLTF.AccessorType,
  numbers: Numbers,
): Accessor {
  const buffer = document.getRoot().listBuffers()[0] ?? document.createBuffer();
  return document
    .createAccessor("", buffer)
    .setType(type)
    .setArray(numbers.slice() as TypedArray);
}
