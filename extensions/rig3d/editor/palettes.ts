import { VERSION } from "../../../src/core/version.ts";
import { type Block, blocksOf, type Palette } from "../../shared/block.ts";

/** What the physics extension shows of itself, as `runtime.ext_rig3dPhysics.context`. */
export interface PhysicsLink {
  readonly version: string;
  readonly palette: Palette<never>;
}

/** Rig3D's own palette, and that of Rig3D Physics if this release of it is loaded just now. */
export function withPhysics(own: Palette<never>, runtime: VM.Runtime): Palette<never>[] {
  const { ext_rig3dPhysics } = runtime as { ext_rig3dPhysics?: { context?: PhysicsLink } };
  const physics = ext_rig3dPhysics?.context;
  return physics?.version === VERSION ? [own, physics.palette] : [own];
}

/** `type` is a block's opcode as a project saves it, after its extension's id. */
export function declaredBlock(
  palettes: readonly Palette<never>[],
  type: string,
): Block<never> | undefined {
  const palette = palettes.find(({ id }) => type.startsWith(`${id}_`));
  const opcode = type.slice(type.indexOf("_") + 1);
  return palette && blocksOf(palette).find((block) => block.opcode === opcode);
}
