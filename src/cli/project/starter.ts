import { createHash } from "node:crypto";
import { packProject } from "../../assets/project/pack-project.ts";
import { sandboxNotice } from "../../assets/project/sandbox-notice.ts";
import { writeScript } from "../../assets/project/script-writer.ts";
import { EXTENSION_ID, starterScript } from "../../assets/project/starter-script.ts";
import {
  putFiles,
  readStore,
  savedStore,
  STORE_KEY,
  type StoredFile,
  withoutExtension,
} from "../../assets/store/store.ts";
import { PHYSICS_ID, physicsScript, type Walker } from "./physics-script.ts";

const BLANK_COSTUME = '<svg xmlns="http://www.w3.org/2000/svg" width="2" height="2"/>';
const MARGIN = 48;

/** What a project with physics needs beyond one without. */
export interface PhysicsStart extends Pick<Walker, "height" | "bottom" | "idleClip"> {
  readonly url: string;
}

/** An .sb3 that plays a model, and needs nothing outside itself. `files` starts with the model. */
export function starterProject(
  clip: string | undefined,
  files: readonly StoredFile[],
  extensionUrl: string,
  physics?: PhysicsStart,
): Uint8Array {
  const store = putFiles(readStore(undefined), files);
  const assetId = createHash("md5").update(BLANK_COSTUME).digest("hex");
  const md5ext = `${assetId}.svg`;
  const blank = {
    variables: {},
    lists: {},
    broadcasts: {},
    blocks: {},
    comments: {},
    currentCostume: 0,
    costumes: [
      { name: "blank", assetId, md5ext, dataFormat: "svg", rotationCenterX: 1, rotationCenterY: 1 },
    ],
    sounds: [],
    volume: 100,
  };
  const [{ name }] = store.files;
  const actor = withoutExtension(name);
  const blocks = physics
    ? physicsScript({ ...physics, source: name, name: actor, clip }, MARGIN, MARGIN)
    : writeScript(starterScript(name, actor, clip), "play", MARGIN, MARGIN);
  const notice = sandboxNotice(EXTENSION_ID, 2);
  const project = {
    targets: [
      { isStage: true, name: "Stage", ...blank, layerOrder: 0 },
      {
        isStage: false,
        name: "Model",
        ...blank,
        blocks,
        layerOrder: 1,
        visible: true,
        x: 0,
        y: 0,
      },
      notice.target,
    ],
    monitors: [],
    extensionURLs: { [EXTENSION_ID]: extensionUrl, ...(physics && { [PHYSICS_ID]: physics.url }) },
    extensionStorage: { [STORE_KEY]: savedStore(store) },
  };
  return packProject(project, { [md5ext]: Buffer.from(BLANK_COSTUME), ...notice.files });
}
