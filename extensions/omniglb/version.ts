// Some blocks kept their opcode and arguments while their meaning changed. The rest of the project
// tells which meaning it was made for.
import { originalsOf, type ProjectBlock, spriteBlocksOf } from "../turbowarp/project-blocks.ts";

/** Each stands for the versions that behave like it: 1.2.2 from 1.1.2, and 1.5.0 from 1.4.2. */
export type Version = "1.0.0" | "1.2.2" | "1.2.3" | "1.3.2" | "1.5.0";

const PREFIX = "omniGLB_";

// Only what the palette no longer offers marks an old project, so that adding a block to a project
// does not make it look older.
const BONE_BLOCKS = ["getBoneCount", "getBoneInfo", "setBonePose"];
const GONE_AFTER_1_2 = ["getActiveAnimMatrix", "getDebugData", "combineListToMatrixString"];
const NEW_IN_1_2_3 = ["decompose", "matrixToEulerDegrees"];
const TRANSFORM_BLOCKS = ["setNodeTransform", "getNodeTransform", "getActiveAnimInfo"];
const OLD_MENU_VALUES = ["当前", "初始", "pose_matrix"];

export function versionOfProject(runtime: VM.Runtime): Version {
  const blocks = originalsOf(runtime)
    .flatMap((target) => Object.values(spriteBlocksOf(target)))
    .filter(({ opcode }) => opcode.startsWith(PREFIX));
  const among = (opcodes: string[]): ProjectBlock[] =>
    blocks.filter(({ opcode }) => opcodes.includes(opcode.slice(PREFIX.length)));
  const has = (opcodes: string[]): boolean => among(opcodes).length > 0;

  if (has(BONE_BLOCKS)) return "1.0.0";
  if (among(TRANSFORM_BLOCKS).some(({ fields }) => "TYPE" in fields)) return "1.3.2";
  // Later versions still answered old menu values, so those count only without later blocks.
  const hasOldValue = blocks.some(({ fields }) =>
    Object.values(fields).some(({ value }) => OLD_MENU_VALUES.includes(value)),
  );
  if (!has(GONE_AFTER_1_2) && (!hasOldValue || has(TRANSFORM_BLOCKS))) return "1.5.0";
  return has(NEW_IN_1_2_3) ? "1.2.3" : "1.2.2";
}

export const isBefore = (version: Version, later: Version): boolean => version < later;
