import type { Scene } from "../../../world/scene.ts";
import { CASTS_NO_SHADOW, SHADOW_ONLY } from "../draw-list.ts";
import type { Frame } from "../frame.ts";

/** Lists the still pieces in view. Those with steady shadows are left to `StillShadows` to cast. */
export function listPieces(frame: Frame, scene: Scene): void {
  const { still, list, levels } = frame;
  const { grouping: groups } = list;
  const first = groups.list.length;
  const view = { frustum: frame.frustum, levels, groups };
  still.isListed = true;
  still.list(view, CASTS_NO_SHADOW, true);
  still.list(view, CASTS_NO_SHADOW, false);
  if (scene.environment.on.shadows) {
    // At the view's levels of detail, so that a character does not shadow itself with another shape.
    still.list({ ...view, frustum: frame.shadowVolume(scene).frustum }, SHADOW_ONLY, false);
  }
  for (let index = first; index < groups.list.length; index++)
    list.draws += groups.list[index].count;
}
