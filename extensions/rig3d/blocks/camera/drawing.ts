import { choice, menuOf } from "../../../shared/block.ts";
import { block, type Rig3DSection } from "../declare.ts";

const rendererMenu = menuOf("renderer", {
  auto: { en: "automatic choice", zh: "自动选择" },
  builtin: { en: "built-in renderer", zh: "内置渲染器" },
  simple3d: { en: "Simple3D", zh: "Simple3D" },
});

export const drawing: Rig3DSection = {
  label: { en: "Drawing", zh: "绘制" },
  blocks: [
    block({
      opcode: "drawAll",
      type: "command",
      text: { en: "draw all actors", zh: "绘制所有演员" },
      run: ({ display }) => display.drawAll(),
    }),
    block({
      opcode: "beginFrame",
      type: "command",
      text: { en: "clear 3D and use camera", zh: "清空 3D 画面并使用摄像机" },
      run: ({ display }) => display.beginFrame(),
    }),
    block({
      opcode: "useRenderer",
      type: "command",
      text: { en: "draw with [RENDERER]", zh: "用 [RENDERER] 绘制" },
      args: { RENDERER: choice(rendererMenu) },
      run: ({ display }, { RENDERER }) => display.choose(RENDERER),
    }),
  ],
};
