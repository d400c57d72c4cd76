import { mat4 } from "gl-matrix";
import { linearToSrgb } from "../../../core/color.ts";
import { MATRIX } from "../../../core/math.ts";
import type { View } from "../../../world/camera/view.ts";
import type { FogSettings } from "../draw/environment-state.ts";
import { type Blocks, LIST, SharedMatrices } from "./blocks.ts";
import {
  type BlockArguments,
  DEFAULT_SETTINGS,
  type Setting,
  type Settings,
  type Simple3DHost,
} from "./host.ts";

const TRANSFORMS = ["modelToWorld", "worldToView", "viewToProjected", "import", "custom"].map(
  (TRANSFORM) => ({ TRANSFORM }),
);
const MODEL = 0;
const VIEW = 1;
const PROJECTION = 2;
const WHOLE_LIST = { SRCLIST: LIST, DSTLIST: LIST, POS: 1 };
const DEPTH_TEST = { PROPERTY: "depth test" };
const DEPTH_WRITE = { PROPERTY: "depth write" };
const TARGET = { PROPERTY: "mesh name" };
const BOXED = { PROPERTY: "has viewport box" };
const CLIPPED = { PROPERTY: "has clipping box" };
const HEIGHT = { PROPERTY: "height" };
const ONES = Float32Array.of(1, 1, 1, 1);
const BLACK = { RED: 0, GREEN: 0, BLUE: 0 };
const SETTINGS = Object.keys(DEFAULT_SETTINGS) as Setting[];

const newMatrix = (): number[] => Array.from({ length: MATRIX }, () => 0.5);
/** Written into the selected transformation to identify it. No project would use this value. */
const MARK = -918273;
const MARKED = new SharedMatrices(MATRIX).fill(MARK);

type Camera = Pick<View, "view" | "projection">;

/** The matrices, depth mode and settings that a draw met. */
export class StateSnapshot {
  readonly matrices = [MODEL, VIEW, PROJECTION].map(newMatrix);
  readonly depth = { TEST: "closer", WRITE: true };
  readonly settings: Settings = { ...DEFAULT_SETTINGS };
}

/** Borrows Simple3D's state from the project, and gives it back as it was. */
export class ProjectState {
  /** The camera in force while the state is borrowed. */
  readonly view = new SharedMatrices(MATRIX);
  readonly projection = new SharedMatrices(MATRIX);
  /** The project's own depth mode. */
  depthTest = "closer";
  depthWrite = true;
  private readonly saved = TRANSFORMS.map(newMatrix);
  private selectedMatrix = newMatrix();
  private selected = 0;
  private fogColor: BlockArguments = BLACK;
  private readonly depth = { TEST: "closer", WRITE: true };
  private readonly color = { ...DEFAULT_SETTINGS.setGlobalColor };
  private readonly changed = Object.fromEntries(SETTINGS.map((setting) => [setting, false]));
  private readonly present = new StateSnapshot();
  /** The snapshot that stands in for the project's state, during `rewind`. */
  private past: StateSnapshot | null = null;

  constructor(
    private readonly blocks: Blocks,
    private readonly host: Simple3DHost,
  ) {}

  /** Whether the order of drawing would show, even in opaque things. */
  get orderShows(): boolean {
    const usual = this.depthWrite && this.depthTest.startsWith("closer");
    return !usual || (this.settings.setGlobalColor.ALPHA as number) < 1;
  }

  /** Whether clearing means making the whole of the stage's picture transparent. */
  get clearsPlainly(): boolean {
    return !this.drawsElsewhere && this.settings.clearColor.ALPHA === 0;
  }

  /** Whether draws go to the whole of the stage's picture. */
  get coversStage(): boolean {
    return !this.drawsElsewhere && !this.blocks.run("renderTargetInfo", CLIPPED);
  }

  /** The height of what is drawn to. */
  get pixelsHigh(): number {
    return this.blocks.run("renderTargetInfo", HEIGHT) as number;
  }

  /** The project's depth test, also passing what lies on the last thing drawn. */
  get inclusiveDepthTest(): string {
    return this.depthTest === "closer" ? "closer or same" : this.depthTest;
  }

  /** Without a camera or a fog, takes the project's. */
  borrow(camera: Camera | null, fog: FogSettings | null): void {
    const { blocks, saved, depth } = this;
    this.saveMatrices();
    this.view.set(camera?.view ?? saved[VIEW]);
    this.projection.set(camera?.projection ?? saved[PROJECTION]);
    this.write(PROJECTION, this.projection);
    this.write(VIEW, this.view);
    blocks.run("matSelect", TRANSFORMS[MODEL]);
    depth.TEST = this.depthTest = blocks.run("renderTargetInfo", DEPTH_TEST) as string;
    depth.WRITE = this.depthWrite = blocks.run("renderTargetInfo", DEPTH_WRITE) as boolean;
    this.fogColor = (fog ?? this.settings).setFogColor;
    for (const setting in fog) this.change(setting as Setting, fog[setting as keyof FogSettings]);
  }

  giveBack(): void {
    this.restoreMatrices();
    this.setDepth(this.depthTest, this.depthWrite);
    for (let at = 0; at < SETTINGS.length; at++) this.restore(SETTINGS[at]);
  }

  /** Makes this the project's own camera. The state must not be borrowed. */
  leaveCamera({ view, projection }: View): void {
    this.saveMatrices();
    mat4.copy(this.saved[VIEW], view);
    mat4.copy(this.saved[PROJECTION], projection);
    this.restoreMatrices();
  }

  /** The state must not be borrowed. */
  save({ matrices, depth, settings }: StateSnapshot): void {
    this.saveMatrices();
    this.write(this.selected, this.saved[this.selected]);
    for (let at = MODEL; at <= PROJECTION; at++) mat4.copy(matrices[at], this.saved[at]);
    depth.TEST = this.blocks.run("renderTargetInfo", DEPTH_TEST) as string;
    depth.WRITE = this.blocks.run("renderTargetInfo", DEPTH_WRITE) as boolean;
    Object.assign(settings, this.settings);
  }

  /** Calls `draw` in each of the first `count` states, and then puts the present one back. */
  rewind(states: readonly StateSnapshot[], count: number, draw: (index: number) => void): void {
    this.save(this.present);
    try {
      for (let index = 0; index < count; index++) {
        this.load(states[index]);
        draw(index);
      }
    } finally {
      this.load(this.present);
      this.past = null;
    }
  }

  setModelMatrix(world: SharedMatrices): void {
    this.blocks.run("matStartWithSavedIn", WHOLE_LIST, world);
  }

  setDepth(test: string, write: boolean): void {
    const { depth } = this;
    if (depth.TEST === test && depth.WRITE === write) return;
    depth.TEST = test;
    depth.WRITE = write;
    this.blocks.run("depth", depth);
  }

  /** Multiplies the project's global colour by a linear colour and an opacity, and by `factors`. */
  tint(tint: Float32Array, factors = ONES): void {
    const { color } = this;
    const own = this.settings.setGlobalColor as typeof color;
    color.RED = own.RED * linearToSrgb(tint[0]) * factors[0];
    color.GREEN = own.GREEN * linearToSrgb(tint[1]) * factors[1];
    color.BLUE = own.BLUE * linearToSrgb(tint[2]) * factors[2];
    color.ALPHA = own.ALPHA * tint[3] * factors[3];
    this.change("setGlobalColor", color);
  }

  /** Light that is added to a surface fades to black: the surface has had its fog already. */
  darkenFog(dark: boolean): void {
    this.change("setFogColor", dark ? BLACK : this.fogColor);
  }

  change(setting: Setting, args: BlockArguments): void {
    this.changed[setting] = true;
    this.blocks.run(setting, args);
  }

  restore(setting: Setting): void {
    if (!this.changed[setting]) return;
    this.changed[setting] = false;
    this.blocks.run(setting, this.settings[setting]);
  }

  private get settings(): Readonly<Settings> {
    return this.past?.settings ?? this.host.projectSettings;
  }

  private get drawsElsewhere(): boolean {
    const { blocks } = this;
    return Boolean(blocks.run("renderTargetInfo", TARGET) || blocks.run("renderTargetInfo", BOXED));
  }

  private load(snapshot: StateSnapshot): void {
    const { matrices, depth, settings } = snapshot;
    for (let at = MODEL; at <= PROJECTION; at++) this.write(at, matrices[at]);
    this.blocks.run("matSelect", TRANSFORMS[this.selected]);
    this.blocks.run("depth", depth);
    for (const setting of SETTINGS) {
      if (settings[setting] !== this.settings[setting]) this.blocks.run(setting, settings[setting]);
    }
    this.past = snapshot;
  }

  /** No block says which transformation is selected, so it is marked and then looked for. */
  private saveMatrices(): void {
    const { blocks, saved, selectedMatrix } = this;
    blocks.run("matSaveInto", WHOLE_LIST, selectedMatrix);
    blocks.run("matStartWithSavedIn", WHOLE_LIST, MARKED);
    for (let transform = 0; transform < TRANSFORMS.length; transform++) {
      blocks.run("matSelect", TRANSFORMS[transform]);
      blocks.run("matSaveInto", WHOLE_LIST, saved[transform]);
      if (saved[transform][MATRIX - 1] !== MARK) continue;
      this.selected = transform;
      this.selectedMatrix = saved[transform];
      saved[transform] = selectedMatrix;
    }
  }

  private restoreMatrices(): void {
    const { saved, selected } = this;
    for (let transform = MODEL; transform <= PROJECTION; transform++) {
      if (transform !== selected) this.write(transform, saved[transform]);
    }
    this.write(selected, saved[selected]);
  }

  private write(transform: number, matrix: ArrayLike<number>): void {
    this.blocks.run("matSelect", TRANSFORMS[transform]);
    this.blocks.run("matStartWithSavedIn", WHOLE_LIST, matrix);
  }
}
