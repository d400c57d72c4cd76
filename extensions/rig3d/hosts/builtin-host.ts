import type { StagePacer } from "../../../src/render/pacer.ts";
import type { Renderer } from "../../../src/render/renderer.ts";
import { AdaptiveRenderer } from "../../../src/render/webgl/adaptive-renderer.ts";
import type { Scene } from "../../../src/world/scene.ts";
import { StageLayer } from "../../turbowarp/stage-layer.ts";

export function createBuiltinRenderer(
  scene: () => Scene,
  pacer: StagePacer,
): { renderer: Renderer; layer: StageLayer } {
  const layer = new StageLayer(() => renderer.takePicture());
  const renderer: AdaptiveRenderer = new AdaptiveRenderer(layer, scene(), pacer);
  return { renderer, layer };
}
