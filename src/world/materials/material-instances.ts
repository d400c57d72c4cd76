import { DEFAULT_TEXTURE, type ModelImage } from "../../model/material.ts";
import {
  changedMaterial,
  type MaterialChange,
  withColorTexture,
} from "../../model/material-change.ts";
import type { Actor } from "../actor/actor.ts";
import type { ModelResource } from "../model-resource.ts";
import type { Scene } from "../scene.ts";
import type { MaterialSet } from "./material-set.ts";

/** One change to one material, or with -1 to all. A null image takes the texture away. */
export interface MaterialOverride {
  readonly material: number;
  readonly change?: MaterialChange;
  readonly image?: ModelImage | null;
}

const MAX_REMEMBERED = 64;

function overridden(
  from: MaterialSet,
  own: readonly ModelImage[],
  { material, change = {}, image }: MaterialOverride,
): MaterialSet {
  const known = image ? [...from.images, image] : from.images;
  const materials = from.materials.map((earlier, position) => {
    if (material >= 0 && position !== material) return earlier;
    const changed = changedMaterial(earlier, change);
    if (image === undefined) return changed;
    const texture = { ...(earlier.baseColorTexture ?? DEFAULT_TEXTURE), image: known.length - 1 };
    return withColorTexture(changed, image ? texture : undefined);
  });
  if (image === undefined) return { materials, images: from.images };

  // Added images that no material shows any more are let go, so that swapping does not pile them up.
  const images = [...own];
  const renumbered = materials.map((each) => {
    const texture = each.baseColorTexture;
    if (!texture || texture.image < own.length) return each;
    const added = known[texture.image];
    if (!images.includes(added)) images.push(added);
    return withColorTexture(each, { ...texture, image: images.indexOf(added) });
  });
  return { materials: renumbered, images };
}

/** Gives actors and models material sets with overrides in them. */
export class MaterialInstances {
  /**
   * The same override on the same material set gives the same object, so such actors still batch.
   */
  private recent: {
    from: MaterialSet;
    override: MaterialOverride;
    change: string;
    to: MaterialSet;
  }[] = [];

  constructor(private readonly scene: Scene) {}

  /** With a null override, the actor goes back to its model's materials. */
  overrideActor(actor: Actor, override: MaterialOverride | null): void {
    actor.ownMaterialSet = override && this.apply(actor.resource!, actor.materialSet, override);
  }

  /** Reaches every actor of the model, those with changes of their own too. */
  overrideModel(resource: ModelResource, override: MaterialOverride | null): void {
    resource.materialSet = override
      ? this.apply(resource, resource.materialSet, override)
      : resource.defaultMaterialSet;
    for (const actor of this.scene.actorList) {
      if (actor.resource === resource && actor.ownMaterialSet) this.overrideActor(actor, override);
    }
  }

  /** Lets go of the sets that it remembers. */
  forget(): void {
    this.recent = [];
  }

  private apply(
    resource: ModelResource,
    from: MaterialSet,
    override: MaterialOverride,
  ): MaterialSet {
    const change = JSON.stringify(override.change ?? {});
    const known = this.recent.find(
      (entry) =>
        (entry.from === from || entry.to === from) &&
        entry.change === change &&
        entry.override.material === override.material &&
        entry.override.image === override.image,
    );
    if (known) return known.to;
    const to = overridden(from, resource.model.images, override);
    if (this.recent.push({ from, override, change, to }) > MAX_REMEMBERED) this.recent.shift();
    return to;
  }
}
