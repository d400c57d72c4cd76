// A sprite that explains an empty stage. An extension in TurboWarp's sandbox cannot reach the stage,
// but there its `last error` gives the advice, which Scratch's own blocks can show.
import { strToU8 } from "fflate";
import { ScriptWriter, TEXT_CODE } from "./script-writer.ts";

/** The advice quotes TurboWarp's tick box, in English or in Chinese. No other error does. */
const ADVICE_MARKS = ["without sandbox", "非沙盒环境"];

/** A hidden sprite has no speech bubble, so this one is shown, with nothing to see. */
const COSTUME = '<svg xmlns="http://www.w3.org/2000/svg" width="2" height="2"/>';
const COSTUME_MD5 = "579964cc61df8ed652ea12544d766d58";

function noticeScript(extensionId: string): ScriptWriter["blocks"] {
  const writer = new ScriptWriter("sandbox-notice");
  const putLastError = (id: string, input: string): void =>
    writer.setInput(id, input, [TEXT_CODE, ""], writer.add(`${extensionId}_lastError`, id));

  const flag = writer.add("event_whenflagclicked", null, { x: 48, y: 48 });
  const test = writer.add("control_if", flag);
  writer.blocks[flag].next = test;
  const either = writer.add("operator_or", test);
  writer.setInput(test, "CONDITION", undefined, either);
  for (const [at, mark] of ADVICE_MARKS.entries()) {
    const contains = writer.add("operator_contains", either);
    putLastError(contains, "STRING1");
    writer.setInput(contains, "STRING2", [TEXT_CODE, mark]);
    writer.setInput(either, `OPERAND${at + 1}`, undefined, contains);
  }
  const say = writer.add("looks_say", test);
  putLastError(say, "MESSAGE");
  writer.setBranch(test, 0, say);
  return writer.blocks;
}

/** The last of a project's targets, and its files. `layerOrder` is the number of other targets. */
export function sandboxNotice(
  extensionId: string,
  layerOrder: number,
): { target: object; files: Record<string, Uint8Array> } {
  const md5ext = `${COSTUME_MD5}.svg`;
  const target = {
    isStage: false,
    name: "Sandbox notice",
    variables: {},
    lists: {},
    broadcasts: {},
    blocks: noticeScript(extensionId),
    comments: {},
    currentCostume: 0,
    costumes: [{ name: "blank", assetId: COSTUME_MD5, md5ext, dataFormat: "svg" }],
    sounds: [],
    volume: 100,
    layerOrder,
    visible: true,
    // The bubble grows up and to the right, so this puts it in the middle.
    x: -95,
    y: -100,
  };
  return { target, files: { [md5ext]: strToU8(COSTUME) } };
}
