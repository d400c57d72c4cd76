import { choice, menuOf } from "../../../shared/block.ts";
import { block, type Rig3DSection } from "../declare.ts";

const rendererMenu = menuOf("renderer", {
  auto: { en: "automatic choice", zh: "自动选择" },
  builtin: { en: "built-in renderer", zh: "内置渲染器" },
  simple3d: { en: "Simple3D", zh: "Simple3D" },
});

export const drawing: Rig3DSection = {
  blocks: [
    block({
      opcode: "beginFrame",
      type: "command",
      text: { en: "clear 3D and use camera", zh: "清空 3D 画面并使用摄像机" },
      help: {
        en: "Clears the picture and uses the camera now, instead of at the frame's first `draw` block.",
        zh: "现在就清空画面并使用摄像机，而不是等到这一帧的第一个“绘制”积木。",
      },
      run: ({ display }) => display.beginFrame(),
    }),
    block({
      opcode: "useRenderer",
      type: "command",
      text: { en: "draw with [RENDERER]", zh: "用 [RENDERER] 绘制" },
      help: {
        en: "Chooses whether Rig3D draws by itself or with the Simple3D extension.",
        zh: "选择由 Rig3D 自己绘制，还是用 Simple3D 扩展绘制。",
      },
      args: { RENDERER: choice(rendererMenu) },
      run: ({ display }, { RENDERER }) => display.choose(RENDERER),
    }),
  ],
};
