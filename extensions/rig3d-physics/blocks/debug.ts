import { DebugView } from "../../../src/physics/debug-view.ts";
import { choice, menuOf } from "../../shared/block.ts";
import { block, type PhysicsSection } from "./declare.ts";

const stateMenu = menuOf("debugState", {
  on: { en: "on", zh: "打开" },
  off: { en: "off", zh: "关闭" },
});

export const debug: PhysicsSection = {
  label: { en: "Finding mistakes", zh: "查找问题" },
  blocks: [
    block({
      opcode: "setDebugView",
      type: "command",
      text: { en: "switch physics view [STATE]", zh: "[STATE] 物理视图" },
      help: {
        en: "Draws the shapes of bodies and the paths of characters as lines, to show what physics sees.",
        zh: "用线条画出身体的形状和行走者的路径，让你看到物理计算用的是什么。",
      },
      args: { STATE: choice(stateMenu) },
      run({ rig3d, scene, physics }, { STATE }) {
        if (STATE === "off") return void (scene.addDebugLines = null);
        rig3d.display.noteBuiltinOnly("physics view");
        if (scene.addDebugLines) return;
        const view = new DebugView(physics);
        scene.addDebugLines = (lines) => view.draw(lines, scene.actorList);
      },
    }),
  ],
};
