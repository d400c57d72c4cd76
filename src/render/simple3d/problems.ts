import { type NoValues, problemMakers } from "../../core/problem.ts";
import type { Catalogue } from "../../core/wording.ts";

export interface Simple3DProblems {
  "simple3d-missing": NoValues;
  "simple3d-lacks-block": { opcode: string };
  "simple3d-not-loaded": NoValues;
}

export const { failure } = problemMakers<Simple3DProblems>();

export const simple3DMessages: Catalogue<Simple3DProblems> = {
  "simple3d-missing": {
    en: 'The Simple3D extension is not loaded. Add it from the extension list, or use "draw with built-in renderer".',
    zh: "没有加载 Simple3D 扩展。请从扩展列表中添加它，或使用“用内置渲染器绘制”。",
  },
  "simple3d-lacks-block": {
    en: 'This copy of Simple3D has no "{opcode}" block. Use Simple3D 1.3 or newer, or "draw with built-in renderer".',
    zh: "这个 Simple3D 没有“{opcode}”积木。请使用 Simple3D 1.3 或更新的版本，或使用“用内置渲染器绘制”。",
  },
  "simple3d-not-loaded": {
    en: 'Simple3D could not be loaded from extensions.turbowarp.org. Check your internet connection, or use "draw with built-in renderer".',
    zh: "无法从 extensions.turbowarp.org 加载 Simple3D。请检查网络连接，或使用“用内置渲染器绘制”。",
  },
};
