import { problemMakers } from "../../core/problem.ts";
import type { Catalogue } from "../../core/wording.ts";

export interface FbxProblems {
  "fbx-too-old": { version: string };
  "fbx-too-new": { version: string };
  "fbx-cut-short": { length: number };
  "fbx-bad-bytes": { at: number };
  "fbx-bad-line": { line: number };
  "fbx-surfaces-dropped": { names: string[] };
}

export const { failure, warning } = problemMakers<FbxProblems>();

export const fbxMessages: Catalogue<FbxProblems> = {
  "fbx-too-old": {
    en: "This file is FBX {version}, which is too old to load. Export or download it again as FBX 7 (2011 or later). In Mixamo, choose FBX Binary.",
    zh: "这个文件是 FBX {version}，版本太旧，无法加载。请以 FBX 7（2011 或更新的版本）重新导出或下载。在 Mixamo 中请选择 FBX Binary。",
  },
  "fbx-too-new": {
    en: "This file is FBX {version}, which is too new to load. Export it again as FBX 2020, or as a .glb file.",
    zh: "这个文件是 FBX {version}，版本太新，无法加载。请以 FBX 2020 重新导出，或导出为 .glb 文件。",
  },
  "fbx-cut-short": {
    en: "The FBX file is cut short after {length} bytes. Download or copy all of it again.",
    zh: "FBX 文件不完整，只有前 {length} 字节。请重新完整下载或复制。",
  },
  "fbx-bad-bytes": {
    en: "The FBX file is damaged near byte {at}. Download or export it again.",
    zh: "FBX 文件在第 {at} 字节附近已损坏。请重新下载或导出。",
  },
  "fbx-bad-line": {
    en: "The FBX file is damaged on line {line}. Download or export it again.",
    zh: "FBX 文件的第 {line} 行已损坏。请重新下载或导出。",
  },
  "fbx-surfaces-dropped": {
    en: "These nodes have NURBS surfaces, which are not drawn: {names}. Convert them to polygons, and export again.",
    zh: "这些节点带有 NURBS 曲面，不会被绘制：{names}。请把它们转换为多边形，然后重新导出。",
  },
};
