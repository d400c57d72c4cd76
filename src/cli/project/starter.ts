import { createHash } from "node:crypto";
import { zipSync } from "fflate";
import {
  plainName,
  putFiles,
  readStore,
  STORE_KEY,
  type StoredFile,
  withoutExtension,
} from "../../assets/store/store.ts";
import type { Clip, Model } from "../../model/model.ts";
import { blocksOf, EXTENSION_ID, GREEN_FLAG, loadStep, type ScriptBlock } from "./scripts.ts";

const BLANK_COSTUME = '<svg xmlns="http://www.w3.org/2000/svg" width="2" height="2"/>';
const MARGIN = 48;
/** A fixed date makes the same model give the same bytes. */
const ZIP_DATE = new Date(2000, 0, 1);

/** A clip that looks right when it loops, if a name says so. Otherwise the first that moves. */
function openingClip({ clips }: Model): Clip | undefined {
  const listed = clips.filter(({ name, hidden }) => !hidden && name === plainName(name));
  const moving = listed.filter(({ start, end }) => end > start);
  const liked = [/^idle$/i, /idle|待机/i, /walk|走/i].flatMap((pattern) =>
    moving.filter(({ name }) => pattern.test(name)),
  );
  return [...liked, ...moving, ...listed][0];
}

function scriptFor(model: Model, file: string): ScriptBlock[] {
  const NAME = withoutExtension(file);
  const clip = openingClip(model);
  return [
    GREEN_FLAG,
    loadStep(file),
    ...(clip
      ? [{ opcode: `${EXTENSION_ID}_playAnimation`, texts: { CLIP: clip.name, NAME } }]
      : []),
    { opcode: "control_forever", body: [{ opcode: `${EXTENSION_ID}_draw`, texts: { NAME } }] },
  ];
}

/** An .sb3 that plays a model, and needs nothing outside itself. `files` starts with the model. */
export function starterProject(
  model: Model,
  files: readonly StoredFile[],
  extensionUrl: string,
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
  const blocks = blocksOf(scriptFor(model, store.files[0].name), "play", MARGIN, MARGIN);
  const project = {
    targets: [
      { isStage: true, name: "Stage", ...blank, layerOrder: 0 },
      {
        isStage: false,
        name: "Model",
        ...blank,
        blocks: Object.fromEntries(blocks),
        layerOrder: 1,
        visible: true,
        x: 0,
        y: 0,
      },
    ],
    monitors: [],
    extensions: [EXTENSION_ID],
    extensionURLs: { [EXTENSION_ID]: extensionUrl },
    extensionStorage: { [STORE_KEY]: store },
    meta: {
      semver: "3.0.0",
      vm: "0.2.0",
      agent: "",
      platform: { name: "TurboWarp", url: "https://turbowarp.org/" },
    },
  };
  const saved = {
    "project.json": Buffer.from(JSON.stringify(project)),
    [md5ext]: Buffer.from(BLANK_COSTUME),
  };
  return zipSync(saved, { mtime: ZIP_DATE });
}
