import { problemMakers } from "../core/problem.ts";
import type { Catalogue, Wording } from "../core/wording.ts";

/** The most that one model may have. Each is far above a real character, and safe to allocate. */
export const LIMITS = {
  /** The file with its side files. */
  bytes: 256_000_000,
  /** Everything that the file's numbers unpack into. */
  unpackedBytes: 512_000_000,
  /** Stored vertices, over all primitives. */
  vertices: 4_000_000,
  indices: 24_000_000,
  /** Corners squared, summed over the concave polygons, which take that long to cut up. */
  polygonWork: 1_000_000_000,
  /** Vertices in one picture of the model: a mesh counts once for each node that places it. */
  drawnVertices: 16_000_000,
  /** Primitives, stored or in one picture of the model. */
  primitives: 65_536,
  nodes: 65_536,
  /** Joints, over all skins. */
  joints: 262_144,
  /** Channels, over all clips. */
  channels: 500_000,
  /** Keys, over all channels. */
  keys: 20_000_000,
  /** Morph targets of one mesh. */
  morphTargets: 1024,
  /** Morph targets, over all primitives or over all nodes. */
  morphWeights: 262_144,
  /** Vertices times morph targets, over all primitives. */
  morphVertices: 16_000_000,
  materials: 65_536,
  /** Images, and side files. */
  images: 4096,
  /** Pixels along either side of one image. */
  textureSize: 16_384,
  /** Pixels, over all images. */
  texturePixels: 600_000_000,
} as const;

export type Limit = keyof typeof LIMITS;

export type LimitProblems = Record<`limit-${Limit}`, { count: number; limit: number }>;

const { failure } = problemMakers<LimitProblems>();

/** Call this before allocating `count` of anything. */
export function checkLimit(limit: Limit, count: number): void {
  if (!(count <= LIMITS[limit])) throw failure(`limit-${limit}`, { count, limit: LIMITS[limit] });
}

/** Running totals for one model. */
export class Budget {
  private readonly spent: Partial<Record<Limit, number>> = {};

  spend(limit: Limit, count: number): void {
    checkLimit(limit, (this.spent[limit] = this.spentOn(limit) + count));
  }

  spentOn(limit: Limit): number {
    return this.spent[limit] ?? 0;
  }
}

const SIMPLIFY: Wording = {
  en: "Simplify it, for example with the Decimate modifier in Blender.",
  zh: "请简化模型，例如使用 Blender 的精简修改器。",
};
const SPLIT: Wording = {
  en: "Join its pieces, or split it into several models.",
  zh: "请合并它的部件，或把它拆成几个模型。",
};
const FEWER_CLIPS: Wording = {
  en: "Export fewer or shorter animations.",
  zh: "请导出更少或更短的动画。",
};
const FEWER_MORPHS: Wording = { en: "Remove some morphs.", zh: "请删除一些形变。" };
const SMALLER_TEXTURES: Wording = {
  en: "Use fewer or smaller textures.",
  zh: "请使用更少或更小的贴图。",
};
const SMALLER_FILE: Wording = {
  en: "Use smaller textures and simpler meshes.",
  zh: "请使用更小的贴图和更简单的网格。",
};

const tooMany = (en: string, zh: string, advice: Wording): Wording => ({
  en: `The model is too large: it has at least {count} ${en}, and the limit is {limit}. ${advice.en}`,
  zh: `模型太大：至少有 {count} ${zh}，上限是 {limit}。${advice.zh}`,
});

export const limitMessages: Catalogue<Record<`limit-${Limit}`, unknown>> = {
  "limit-bytes": tooMany("bytes", "字节", SMALLER_FILE),
  "limit-unpackedBytes": tooMany("bytes once unpacked", "字节（解压后）", SMALLER_FILE),
  "limit-vertices": tooMany("vertices", "个顶点", SIMPLIFY),
  "limit-indices": tooMany("triangle corners", "个三角形角点", SIMPLIFY),
  "limit-polygonWork": {
    en: "The model has polygons with too many corners to cut into triangles. Triangulate it, and export again.",
    zh: "模型中有些多边形的角点太多，无法切分成三角形。请先把它三角化，再重新导出。",
  },
  "limit-drawnVertices": tooMany(
    "vertices to draw, counting each copy of a mesh",
    "个要绘制的顶点（网格的每个副本都计算在内）",
    SIMPLIFY,
  ),
  "limit-primitives": tooMany("mesh pieces", "个网格部件", SPLIT),
  "limit-nodes": tooMany("nodes", "个节点", SPLIT),
  "limit-materials": tooMany("materials", "种材质", SPLIT),
  "limit-joints": tooMany("bones", "根骨骼", SPLIT),
  "limit-channels": tooMany("animation tracks", "条动画轨道", FEWER_CLIPS),
  "limit-keys": tooMany("animation keys", "个关键帧", FEWER_CLIPS),
  "limit-morphTargets": tooMany("morphs on one mesh", "个形变在同一个网格上", FEWER_MORPHS),
  "limit-morphWeights": tooMany("morphs over all its pieces", "个形变", FEWER_MORPHS),
  "limit-morphVertices": tooMany("vertices over all its morphs", "个形变顶点", FEWER_MORPHS),
  "limit-images": tooMany("images or separate files", "张图片或独立文件", SMALLER_TEXTURES),
  "limit-textureSize": {
    en: "A texture is too large: one side is {count} pixels, and the limit is {limit}. Scale it down.",
    zh: "有一张贴图太大：边长为 {count} 像素，上限是 {limit}。请把它缩小。",
  },
  "limit-texturePixels": tooMany("pixels of textures", "个贴图像素", SMALLER_TEXTURES),
};
