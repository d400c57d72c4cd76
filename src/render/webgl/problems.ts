import { type NoValues, problemMakers } from "../../core/problem.ts";
import type { Catalogue } from "../../core/wording.ts";

export interface BuiltinProblems {
  "no-webgl2": NoValues;
  "shader-refused": { detail: string };
  "morphs-too-large": NoValues;
  "needs-builtin": NoValues;
  "must-be-positive": { value: number };
  "must-not-be-negative": { value: number };
  "bad-fog": { near: number; far: number };
  "bad-cone": { angle: number };
}

export const { failure } = problemMakers<BuiltinProblems>();

export const builtinMessages: Catalogue<BuiltinProblems> = {
  "no-webgl2": {
    en: "Nothing can be drawn, because this browser has no WebGL2. Turn on hardware acceleration in its settings, or use a newer browser.",
    zh: "这个浏览器没有 WebGL2，因此无法绘制。请在浏览器设置中打开硬件加速，或换用较新的浏览器。",
  },
  "shader-refused": {
    en: "The graphics card refused to draw this ({detail}). Update the browser or the graphics driver.",
    zh: "显卡拒绝绘制（{detail}）。请更新浏览器或显卡驱动。",
  },
  "morphs-too-large": {
    en: "A model has more morphs than this graphics card can hold, so it is drawn without them. Export it with fewer morphs or fewer vertices.",
    zh: "有个模型的形变超出了显卡的容量，因此绘制时不带形变。请减少形变或顶点后重新导出。",
  },
  "needs-builtin": {
    en: 'Simple3D cannot show this, as it has only the sun, ambient light and fog. To see it, use "draw with built-in renderer".',
    zh: "Simple3D 无法显示这种效果，因为它只有阳光、环境光和雾。要看到这种效果，请使用“用内置渲染器绘制”。",
  },
  "must-be-positive": {
    en: "A size or a range cannot be {value}. Use a number above 0.",
    zh: "尺寸或范围不能是 {value}。请使用大于 0 的数。",
  },
  "must-not-be-negative": {
    en: "{value} is too small here. Use 0 or more.",
    zh: "这里的 {value} 太小了。请使用 0 或更大的数。",
  },
  "bad-fog": {
    en: "Fog cannot go from distance {near} to {far}. Make the second number larger than the first.",
    zh: "雾的距离不能从 {near} 到 {far}。请让第二个数大于第一个数。",
  },
  "bad-cone": {
    en: "A spot light cannot have angle {angle}. Use an angle above 0, up to 180.",
    zh: "聚光灯的角度不能是 {angle}。请使用大于 0 且不超过 180 的角度。",
  },
};
