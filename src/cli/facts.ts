import type { Problem } from "../core/problem.ts";
import { readImageHeader } from "../formats/images/image-header.ts";
import { KTX2_MIME_TYPE } from "../formats/images/ktx2-header.ts";
import type { Avatar, AvatarMeta } from "../model/avatar.ts";
import { TEXTURE_SLOTS } from "../model/material.ts";
import { groupSubmeshes } from "../model/merged-mesh.ts";
import type { Model, Primitive } from "../model/model.ts";
import { skinPaletteOf } from "../model/skin-palette.ts";
import type { StateMachine } from "../model/state-machine.ts";
import { warning } from "./problems.ts";

/** Rules of thumb: several times what a game character needs. */
const PLENTY = {
  triangles: 50_000,
  drawCalls: 16,
  /** Simple3D takes no more in one draw call. */
  movingParts: 128,
  morphVertices: 500_000,
  textureSize: 2048,
  bytes: 5_000_000,
};

/** What `inspect --json` prints. Scripts rely on these keys. */
export interface Facts {
  totals: Record<
    "bytes" | "triangles" | "vertices" | "drawCalls" | "bones" | "textureMemory",
    number
  >;
  nodes: {
    name: string;
    parent: string | null;
    bone: boolean;
    mesh: string | null;
    hidden: boolean;
  }[];
  meshes: { name: string; triangles: number; vertices: number }[];
  morphs: string[];
  materials: { name: string; alphaMode: string; textures: string[] }[];
  images: { name: string; type: string; width: number; height: number; bytes: number }[];
  clips: {
    name: string;
    seconds: number;
    keys: number;
    hidden: boolean;
    markers: { name: string; time: number }[];
  }[];
  /** Only for a model that keeps states or blends. */
  stateMachine?: StateMachine;
  /** Only for a VRM, a VRM animation or a model whose patch names its bones. */
  avatar?: {
    meta?: AvatarMeta;
    bones: Record<string, string>;
    expressions: string[];
    springs: string[][];
    constraints: { kind: string; node: string; source: string }[];
  };
}

const sum = <Item>(items: readonly Item[], measure: (item: Item) => number): number =>
  items.reduce((total, item) => total + measure(item), 0);
const trianglesOf = ({ mode, indices }: Primitive): number =>
  mode === "triangles" ? indices.length / 3 : 0;
const verticesOf = ({ positions }: Primitive): number => positions.length / 3;
const drawnOf = (model: Model): Primitive[] =>
  skinPaletteOf(model).submeshes.map(({ primitive }) => primitive);
const rounded = (seconds: number): number => Number(seconds.toFixed(4));

/** KTX2 stays compressed on the GPU, at a byte a pixel at most. */
const memoryOf = ({ type, width, height }: Facts["images"][number]): number =>
  width * height * (type === KTX2_MIME_TYPE ? 1 : 4);

function imagesOf({ images }: Model): Facts["images"] {
  return images.map(({ name, uri, mimeType, bytes, largestSize = Infinity }, at) => {
    const { width = 0, height = 0 } = readImageHeader(bytes) ?? {};
    const scale = Math.min(1, largestSize / Math.max(width, height));
    const size = { width: Math.round(width * scale), height: Math.round(height * scale) };
    return { name: name || uri || `image_${at + 1}`, type: mimeType, ...size, bytes: bytes.length };
  });
}

function avatarFactsOf(avatar: Avatar, names: readonly string[]): Facts["avatar"] {
  const bones = Object.entries(avatar.bones).map(([bone, node]) => [bone, names[node]]);
  return {
    meta: avatar.meta,
    bones: Object.fromEntries(bones),
    expressions: [...avatar.expressions, ...avatar.expressionNodes].map(({ name }) => name),
    springs: avatar.springs.map(({ joints }) => joints.map(({ node }) => names[node])),
    constraints: avatar.constraints.map(({ kind, node, source }) => ({
      kind,
      node: names[node],
      source: names[source],
    })),
  };
}

export function factsOf(model: Model, bytes: number): Facts {
  const { nodes, meshes } = model;
  const bones = new Set(model.skins.flatMap(({ joints }) => [...joints]));
  const meshInstances = new Map(
    model.meshInstances.map((meshInstance) => [meshInstance.node, meshInstance]),
  );
  const images = imagesOf(model);
  return {
    totals: {
      bytes,
      triangles: sum(drawnOf(model), trianglesOf),
      vertices: sum(drawnOf(model), verticesOf),
      drawCalls: groupSubmeshes(model).length,
      bones: bones.size,
      // Mipmaps add a third.
      textureMemory: Math.round((sum(images, memoryOf) * 4) / 3),
    },
    nodes: nodes.names.map((name, node) => ({
      name,
      parent: nodes.names[nodes.parents[node]] ?? null,
      bone: bones.has(node),
      mesh: meshes[meshInstances.get(node)?.mesh ?? -1]?.name ?? null,
      hidden: meshInstances.get(node)?.hidden ?? false,
    })),
    meshes: meshes.map(({ name, primitives }) => ({
      name,
      triangles: sum(primitives, trianglesOf),
      vertices: sum(primitives, verticesOf),
    })),
    morphs: model.morphs.map(({ name }) => name),
    materials: model.materials.map((material) => ({
      name: material.name,
      alphaMode: material.alphaMode,
      textures: [
        ...new Set(
          TEXTURE_SLOTS.flatMap((slot) => images[material[slot]?.image ?? -1]?.name ?? []),
        ),
      ],
    })),
    images,
    clips: model.clips.map(({ name, start, end, channels, markers, hidden = false }) => ({
      name,
      seconds: rounded(end - start),
      keys: sum(channels, ({ times }) => times.length),
      hidden,
      markers: markers.map((marker) => ({ name: marker.name, time: rounded(marker.time) })),
    })),
    ...(model.stateMachine && { stateMachine: model.stateMachine }),
    ...(model.avatar && { avatar: avatarFactsOf(model.avatar, nodes.names) }),
  };
}

/** What would make a model slow to load or to draw. */
export function slownessOf(model: Model, { totals, images }: Facts): Problem[] {
  const morphVertices = sum(drawnOf(model), (each) => verticesOf(each) * each.targets.length);
  const movingParts = skinPaletteOf(model).count;
  return [
    totals.triangles > PLENTY.triangles && warning("slow-triangles", { count: totals.triangles }),
    totals.drawCalls > PLENTY.drawCalls && warning("slow-draw-calls", { count: totals.drawCalls }),
    movingParts > PLENTY.movingParts && warning("slow-bones", { count: movingParts }),
    morphVertices > PLENTY.morphVertices && warning("slow-morphs", { count: morphVertices }),
    ...images.map(
      ({ name, width, height }) =>
        Math.max(width, height) > PLENTY.textureSize &&
        warning("slow-texture", { name, width, height }),
    ),
    totals.bytes > PLENTY.bytes &&
      warning("slow-file", { megabytes: (totals.bytes / 1e6).toFixed(1) }),
  ].filter((problem) => problem !== false);
}
