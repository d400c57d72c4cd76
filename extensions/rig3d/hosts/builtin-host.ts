import type { Renderer } from "../../../src/render/renderer.ts";
import { WebGLRenderer } from "../../../src/render/webgl/webgl-renderer.ts";
import type { Scene } from "../../../src/world/scene.ts";
import { StageLayer } from "../../turbowarp/stage-layer.ts";

export function createBuiltinRenderer(scene: () => Scene): Renderer {
  const layer = new StageLayer(() => renderer.takePicture());
  const renderer: WebGLRenderer = new WebGLRenderer(layer, scene());
  return renderer;
}
