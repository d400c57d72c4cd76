import {
  type BlockArguments,
  type BlockFunction,
  DEFAULT_SETTINGS,
  type Listener,
  type Setting,
  type Settings,
} from "../../src/render/simple3d/host/host.ts";
import { isSupported, unsupported } from "./feature-check.ts";
import { SIMPLE3D_BATCHING } from "./features.ts";
import type { FramePacer } from "./pacing/frame-pacer.ts";

export const SIMPLE3D_ID = "xeltallivSimple3D";
const PREFIX = `${SIMPLE3D_ID}_`;

/** The VM's table of block functions, and what makes scripts look them up again. */
interface BlockTable {
  _primitives: Record<string, BlockFunction | undefined>;
  resetAllCaches(): void;
}

export const canWatchSimple3D = (): boolean => isSupported(SIMPLE3D_BATCHING);

/**
 * Hears of each Simple3D block just before the project runs it. That lets Rig3D gather actors
 * into one draw call, and still have them drawn before any block could tell.
 */
export class Simple3DWatch {
  /** Whether Simple3D's clear block has run since the green flag, from a script or by hand. */
  hasCleared = false;
  readonly settings: Settings = { ...DEFAULT_SETTINGS };
  private listener: Listener | null = null;
  private watchesStage = false;
  private readonly table: BlockTable;
  private readonly originals = new WeakMap<BlockFunction, BlockFunction>();

  constructor(private readonly runtime: VM.Runtime) {
    this.table = runtime as unknown as BlockTable;
    if (!canWatchSimple3D()) return;
    // The VM makes its block functions anew when the language changes.
    runtime.on("BLOCKSINFO_UPDATE", () => this.wrapBlocks());
    runtime.on("EXTENSION_ADDED", () => this.wrapBlocks());
    runtime.on("PROJECT_LOADED", () => Object.assign(this.settings, DEFAULT_SETTINGS));
    runtime.on("PROJECT_START", () => (this.hasCleared = false));
    runtime.on("RUNTIME_DISPOSED", () => (this.hasCleared = false));
    if (this.wrapBlocks()) this.table.resetAllCaches();
  }

  /** Simple3D must be loaded: it too wraps the stage's `draw`, and has to come second. */
  listen(listener: Listener | null, pacer: FramePacer): void {
    this.listener = listener;
    if (this.watchesStage) return;
    this.watchesStage = true;
    const stage = this.runtime.renderer;
    const { draw } = stage;
    stage.draw = () => {
      if (!pacer.skipsStage) this.listener?.();
      draw.call(stage);
    };
  }

  /** The block itself, which the listener does not hear of. Throws if blocks cannot be watched. */
  unwatched(opcode: string): BlockFunction | undefined {
    if (!canWatchSimple3D()) throw unsupported(SIMPLE3D_BATCHING);
    const block = this.table._primitives[PREFIX + opcode];
    return block && (this.originals.get(block) ?? block);
  }

  /** Gives whether there were any to wrap. */
  private wrapBlocks(): boolean {
    const blocks = this.table._primitives;
    let found = false;
    for (const [name, block] of Object.entries(blocks)) {
      if (!name.startsWith(PREFIX) || !block || this.originals.has(block)) continue;
      blocks[name] = this.watched(name.slice(PREFIX.length), block);
      this.originals.set(blocks[name], block);
      found = true;
    }
    return found;
  }

  private watched(opcode: string, block: BlockFunction): BlockFunction {
    const resets = opcode.startsWith("resetEverything");
    const clears = opcode === "clear";
    const sets = opcode in DEFAULT_SETTINGS;
    return (args, util) => {
      const isDeferred = this.listener?.(opcode, args);
      if (clears) this.hasCleared = true;
      if (resets) Object.assign(this.settings, DEFAULT_SETTINGS);
      if (sets) this.remember(opcode as Setting, args);
      // A drawing block ends a loop's turn, even when its work is put off.
      return isDeferred ? this.runtime.requestRedraw() : block(args, util);
    };
  }

  private remember(setting: Setting, args: BlockArguments): void {
    const usual: BlockArguments = DEFAULT_SETTINGS[setting];
    if (args.OPERATION !== usual.OPERATION) return;
    const values = { ...args };
    for (const id in usual) {
      if (typeof usual[id] === "number") values[id] = Scratch.Cast.toNumber(args[id]);
    }
    this.settings[setting] = values;
  }
}
