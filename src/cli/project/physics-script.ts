// The script of `rig3d new --physics`: a floor, a block to jump on, and the model as a character.
import { type SavedBlock, ScriptWriter, TEXT_CODE } from "../../assets/project/script-writer.ts";
import { EXTENSION_ID } from "../../assets/project/starter-script.ts";

export const PHYSICS_ID = "rig3dPhysics";

/** The codes of an inline number and an inline colour. */
const [NUMBER_CODE, COLOR_CODE] = [4, 9];

type Input = string | number | { color: string } | { menu: string; value: string } | Call;

/** A block with what is in it. */
interface Call {
  readonly opcode: string;
  readonly inputs?: Readonly<Record<string, Input>>;
  readonly condition?: Call;
  readonly branches?: readonly (readonly Call[])[];
}

export interface Walker {
  readonly source: string;
  readonly name: string;
  /** The model's height and its lowest point, as it is stored. */
  readonly height: number;
  readonly bottom: number;
  /** What it plays all the time, or with `idleClip` only while it moves. */
  readonly clip?: string;
  readonly idleClip?: string;
}

const callsOf =
  (id: string) =>
  (opcode: string, inputs?: Call["inputs"]): Call => ({ opcode: `${id}_${opcode}`, inputs });
const rig3d = callsOf(EXTENSION_ID);
const physics = callsOf(PHYSICS_ID);
const operator = callsOf("operator");
const item = (menu: string, value: string): Input => ({ menu, value });

const when = (condition: Call, ...branches: Call[][]): Call => ({
  opcode: branches.length > 1 ? "control_if_else" : "control_if",
  condition,
  branches,
});

function scriptOf({ source, name: NAME, height, bottom, clip, idleClip }: Walker): Call[] {
  // The lengths below suit a model that is 2 high.
  const scale = Number((height / 2).toPrecision(1));
  const sized = (length: number): number => Number((length * scale).toPrecision(3));
  const solidBox = (wanted: string, color: string, size: number[], place: number[]): Call[] => {
    const box = wanted === NAME ? `${wanted}2` : wanted;
    const [WIDTH, HEIGHT, DEPTH, X, Y, Z] = [...size, ...place].map(sized);
    const shape = { SHAPE: item("shape", "box"), COLOR: { color }, WIDTH, HEIGHT, DEPTH };
    return [
      rig3d("createShape", { NAME: box, ...shape }),
      rig3d("setPosition", { NAME: box, X, Y, Z }),
      physics("setBody", { NAME: box, KIND: item("bodyKind", "solid") }),
    ];
  };
  const start = Math.max(Math.ceil(-bottom * 100) / 100, 0);
  const toStart = rig3d("setPosition", { NAME, X: 0, Y: start, Z: 0 });
  const play = (CLIP: string): Call => rig3d("playAnimation", { CLIP, NAME });
  const player = (property: string): Call =>
    rig3d("playerInput", { PROPERTY: item("playerInputProperty", property) });
  const camera = (property: string, VALUE: number): Call =>
    rig3d("setCameraProperty", { PROPERTY: item("cameraSetting", property), VALUE });
  const jumpPressed = rig3d("playerButton", {
    BUTTON: item("playerButton", "jump"),
    STATE: item("buttonState", "pressed"),
  });
  const y = rig3d("actorProperty", { PROPERTY: item("actorProperty", "y"), NAME });
  const isSteered = operator("gt", { OPERAND1: player("amount"), OPERAND2: "0" });
  const speed = operator("multiply", { NUM1: player("amount"), NUM2: sized(4) });
  const eachFrame = [
    physics("walk", { NAME, HEADING: player("heading"), SPEED: speed }),
    when(jumpPressed, [physics("jump", { NAME, HEIGHT: sized(1.5) })]),
    ...(clip && idleClip ? [when(isSteered, [play(clip)], [play(idleClip)])] : []),
    when(operator("lt", { OPERAND1: y, OPERAND2: String(sized(-20)) }), [toStart]),
    rig3d("drawAll"),
  ];
  return [
    { opcode: "event_whenflagclicked" },
    rig3d("loadModel", { SOURCE: source, NAME }),
    ...solidBox("floor", "#6aa84f", [16, 1, 16], [0, -0.5, 0]),
    ...solidBox("block", "#e69138", [2, 1, 2], [-4, 0.5, -3]),
    toStart,
    physics("setBody", { NAME, KIND: item("bodyKind", "character") }),
    physics("setGravity", { GRAVITY: sized(20) }),
    ...(clip && !idleClip ? [play(clip)] : []),
    rig3d("setEffect", { EFFECT: item("effect", "shadows"), STATE: item("effectState", "on") }),
    rig3d("followActor", { NAME, SIDE: item("followSide", "fixed"), SECONDS: 0.2 }),
    camera("distance", sized(8)),
    camera("tilt", 20),
    { opcode: "control_forever", branches: [eachFrame] },
  ];
}

function writeInput(writer: ScriptWriter, id: string, name: string, input: Input): void {
  if (typeof input === "string") return writer.setInput(id, name, [TEXT_CODE, input]);
  if (typeof input === "number") return writer.setInput(id, name, [NUMBER_CODE, String(input)]);
  if ("color" in input) return writer.setInput(id, name, [COLOR_CODE, input.color]);
  if ("opcode" in input)
    return writer.setInput(id, name, [NUMBER_CODE, ""], writeStack(writer, [input], id));
  const [extension] = writer.blocks[id].opcode.split("_");
  const fields: SavedBlock["fields"] = { [input.menu]: [input.value, null] };
  const opcode = `${extension}_menu_${input.menu}`;
  writer.setInput(id, name, writer.add(opcode, id, { fields, shadow: true }));
}

/** Gives the id of the stack's first block. */
function writeStack(writer: ScriptWriter, stack: readonly Call[], parent: string | null): string {
  const ids: string[] = [];
  for (const { opcode, inputs = {}, condition, branches = [] } of stack) {
    const previous = ids[ids.length - 1] as string | undefined;
    const id = writer.add(opcode, previous ?? parent);
    if (previous) writer.blocks[previous].next = id;
    for (const [name, input] of Object.entries(inputs)) writeInput(writer, id, name, input);
    if (condition) writer.setInput(id, "CONDITION", undefined, writeStack(writer, [condition], id));
    branches.forEach((branch, at) => writer.setBranch(id, at, writeStack(writer, branch, id)));
    ids.push(id);
  }
  return ids[0];
}

/** The script's blocks by id, with its top at a place in the workspace. */
export function physicsScript(walker: Walker, x: number, y: number): Record<string, SavedBlock> {
  const writer = new ScriptWriter("play");
  const top = writeStack(writer, scriptOf(walker), null);
  Object.assign(writer.blocks[top], { x, y });
  return writer.blocks;
}
