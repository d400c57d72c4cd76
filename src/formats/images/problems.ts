import { problemMakers } from "../../core/problem.ts";
import type { Catalogue } from "../../core/wording.ts";

export interface HdrProblems {
  "hdr-unreadable": { name: string };
  "hdr-too-large": { name: string; width: number; height: number };
}

export const { failure } = problemMakers<HdrProblems>();

export const hdrMessages: Catalogue<HdrProblems> = {
  "hdr-unreadable": {
    en: '"{name}" is damaged, or is not a Radiance RGB picture. Download it again, or export it from Blender as Radiance HDR.',
    zh: "“{name}”已损坏，或者不是 Radiance RGB 图片。请重新下载，或从 Blender 导出为 Radiance HDR。",
  },
  "hdr-too-large": {
    en: '"{name}" is too large: {width} by {height} pixels. Use a 1K or 2K version, or at most 8K.',
    zh: "“{name}”太大：{width}×{height} 像素。请使用 1K 或 2K 的版本，最大不超过 8K。",
  },
};
