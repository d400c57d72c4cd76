import type { Vector3 } from "../../core/math.ts";
import type { HdrImage } from "../../model/hdr-image.ts";
import type { ModelImage } from "../../model/material.ts";

export type SkyImage = ModelImage | HdrImage;

/** In the order of a cube map's faces. The front is towards -Z, where a new camera looks. */
export const SKY_FACES = ["right", "left", "top", "bottom", "front", "back"] as const;
export type SkyPart = "panorama" | (typeof SKY_FACES)[number];

export interface PictureSky {
  /** One panorama, or one for each of `SKY_FACES`. */
  readonly pictures: readonly (SkyImage | null)[];
}

/** A sky that the renderer paints, and in which it shows the sun. Its colours are linear. */
export interface ProceduralSky {
  readonly pictures?: undefined;
  readonly top: Vector3;
  readonly horizon: Vector3;
  readonly bottom: Vector3;
  readonly clouds: Vector3;
  /** Their brightness. */
  readonly stars: number;
}

/** What lies in every direction. It lights the scene, and shows while the sky is switched on. */
export type SkyMap = PictureSky | ProceduralSky;

export const isHdr = (image: SkyImage | null): image is HdrImage => !!image && "texels" in image;

/** The sky once one part is changed. A panorama and faces replace each other. */
export function withPicture(
  sky: SkyMap | null,
  part: SkyPart,
  image: SkyImage | null,
): SkyMap | null {
  if (part === "panorama") return image && { pictures: [image] };
  const faces = sky?.pictures?.length === SKY_FACES.length ? sky.pictures : undefined;
  if (!faces && !image) return sky;
  const pictures = SKY_FACES.map((face, at) => (face === part ? image : (faces?.[at] ?? null)));
  return pictures.some(Boolean) ? { pictures } : null;
}

/** By content, as a block in a loop sets the same sky anew in each frame. */
export function isSameSky(a: SkyMap, b: SkyMap): boolean {
  if (a === b || !a.pictures || !b.pictures) return a === b;
  let same = a.pictures.length === b.pictures.length;
  for (let at = 0; at < a.pictures.length; at++) same &&= a.pictures[at] === b.pictures[at];
  return same;
}
