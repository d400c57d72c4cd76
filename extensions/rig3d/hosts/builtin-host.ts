import type { Pacer } from "../../../src/render/pacer.ts";
import type { Renderer } from "../../../src/render/renderer.ts";
import { WebGLRenderer } from "../../../src/render/webgl/webgl-renderer.ts";
import type { Scene } from "../../../src/world/scene.ts";
import { StageLayer } from "../../turbowarp/stage-layer.ts";

export function createBuiltinRenderer(
  scene: () => Scene,
  pacer: Pacer,
): { renderer: Renderer; layer: StageLayer } {
  const layer = new StageLayer(() => renderer.takePicture());
  const renderer: WebGLRenderer = new WebGLRenderer(layer, scene(), pacer);
  return { renderer, layer };
}
