import { mat4 } from "gl-matrix";
import type { Vector3 } from "../../core/math.ts";
import type { ModelImage } from "../../model/material.ts";
import type { Model } from "../../model/model.ts";
import type { Actor } from "../../world/actor/actor.ts";
import { View } from "../../world/camera/view.ts";
import type { Scene } from "../../world/scene.ts";
import { LevelPicker } from "../detail/level-picker.ts";
import type { Pacer } from "../pacer.ts";
import type { DrawCounts } from "../pacing/draw-counts.ts";
import type { Renderer } from "../renderer.ts";
import type { DrawnActor } from "./draw/actor-snapshot.ts";
import { CameraState } from "./draw/camera-state.ts";
import { ClearPass } from "./draw/clear-pass.ts";
import { type Command, DeferredDraws } from "./draw/deferred-draws.ts";
import { DrawBatcher } from "./draw/draw-batcher.ts";
import { EnvironmentState, type FogSettings } from "./draw/environment-state.ts";
import { MeshCache } from "./draw/mesh-cache.ts";
import { commutesWithDraws, isDrawing } from "./host/block-effects.ts";
import { Blocks } from "./host/blocks.ts";
import { boneLimit } from "./host/bone-limit.ts";
import type { BlockArguments, Simple3DHost } from "./host/host.ts";
import { ProjectState } from "./host/project-state.ts";
import type { MeshResources } from "./material/material-mesh.ts";
import { Textures } from "./material/textures.ts";

const EVERYTHING = { LAYERS: "color and depth" };
const CLEAR: Command = { kind: "clear" };
/** A picture that is added to over many steps waits for the GPU once it has this many draws. */
const MAX_DEFERRED = 1024;

/**
 * Draws through Simple3D's blocks. The first draw borrows Simple3D's state, and the project's next
 * Simple3D block, or the end of the step, finds everything drawn and the state given back. While
 * the GPU is behind, draws are deferred instead, the project's own among them, and a clear drops them.
 */
export class Simple3DRenderer implements Renderer, MeshResources {
  step = 0;
  readonly blocks: Blocks;
  readonly textures: Textures;
  readonly boneLimit: number;
  private readonly state: ProjectState;
  private readonly batcher: DrawBatcher;
  private readonly meshCaches = new Map<Model, MeshCache>();
  private readonly ownCamera = new View();
  /** Null while draws follow Simple3D's own view and projection. */
  private camera: View | null = null;
  private readonly cameraState = new CameraState();
  private readonly levels = new LevelPicker();
  /** The height that `levels` was last given, or 0 if it needs to be given the view again. */
  private levelsHeight = 0;
  private clearPass: ClearPass | undefined;
  private borrowed = false;
  private drewThisStep = false;
  private environmentState: EnvironmentState | undefined;
  private readonly deferred: DeferredDraws;
  private defersPass = false;
  private deferredAtLastStep = 0;
  private picturesThisStep = 0;
  /** Whether the project ran a Simple3D block that no draw can be deferred past. */
  private neededDrawsThisStep = false;
  private neededDrawsLastStep = false;
  /** Caught while making deferred draws. `finishStep` throws it. */
  private problem: unknown = null;

  constructor(
    private readonly host: Simple3DHost,
    private readonly pacer?: Pacer,
  ) {
    this.blocks = new Blocks(host);
    this.textures = new Textures(this.blocks, host);
    this.boneLimit = boneLimit(host.vertexUniformVectors);
    this.state = new ProjectState(this.blocks, host);
    this.batcher = new DrawBatcher(this.state);
    this.deferred = new DeferredDraws(this.state);
    host.beforeProjectBlock((opcode, args = {}) => this.beforeProjectBlock(opcode, args));
  }

  /** The project's own meshes are not counted. */
  get counts(): DrawCounts {
    return this.blocks.counts;
  }

  beginFrame(view: View, forProject: boolean): void {
    this.endPass();
    this.beginPicture();
    if (this.defers()) this.deferred.add(CLEAR);
    else this.clear();
    this.camera = forProject ? null : this.ownCamera;
    this.ownCamera.view.set(view.view);
    this.ownCamera.projection.set(view.projection);
    this.ownCamera.viewProjection.set(view.viewProjection);
    if (forProject) this.state.leaveCamera(view);
  }

  draw(actor: Actor, { environment, quality }: Scene): void {
    if (!this.environmentState?.matches(environment)) {
      this.endPass();
      this.environmentState = new EnvironmentState(environment, this.environmentState);
    }
    const { camera, environmentState } = this;
    if (!this.borrowed) {
      this.defersPass = this.defers();
      if (this.defersPass) this.deferred.addPass(camera, environmentState);
      this.beginPass(camera, environmentState.fog);
      // The picker counts a picture's triangles, which may be spread over many passes.
      const { pixelsHigh } = this.state;
      if (pixelsHigh !== this.levelsHeight)
        this.levels.setView(this.cameraState.lens, (this.levelsHeight = pixelsHigh));
    }
    if (actor.tint[3] <= 0 || !this.cameraState.frustum.sees(actor)) return;
    const level = quality === "full" ? 0 : this.levels.levelOf(actor);
    if (this.defersPass) this.deferred.addActor(actor, level, environment.sunDirection);
    else this.addToPass(actor, level, environment.sunDirection, environmentState);
  }

  finishStep(): void {
    this.endPass();
    const { size } = this.deferred;
    const hasGrown = this.picturesThisStep === 0 && size > this.deferredAtLastStep;
    const isPilingUp = hasGrown && size > MAX_DEFERRED;
    if (!this.pacer?.shouldSkip || isPilingUp) this.drawDeferred();
    this.deferredAtLastStep = this.deferred.size;
    if (this.drewThisStep) this.step++;
    this.neededDrawsLastStep = this.neededDrawsThisStep;
    this.drewThisStep = this.neededDrawsThisStep = false;
    this.picturesThisStep = this.levelsHeight = 0;
    const { problem } = this;
    this.problem = null;
    if (problem) throw problem;
  }

  release(model: Model): void {
    this.endPass();
    this.drawDeferred();
    this.deferred.release(model);
    this.meshCaches.get(model)?.dispose();
    this.meshCaches.delete(model);
  }

  releaseImage(image: ModelImage): void {
    this.endPass();
    this.drawDeferred();
    if (!this.textures.release(image)) return;
    for (const meshCache of this.meshCaches.values()) meshCache.releaseImage(image);
  }

  dispose(): void {
    this.endPass();
    this.host.beforeProjectBlock(null);
    this.deleteMeshes();
    this.blocks.run("clear", EVERYTHING);
  }

  private beforeProjectBlock(opcode: string | undefined, args: BlockArguments): boolean {
    this.endPass();
    if (opcode && isDrawing(opcode)) {
      // A project that clears with Simple3D also sets its own camera.
      if (opcode === "clear") this.camera = null;
      if (opcode === "clear" && args.LAYERS === EVERYTHING.LAYERS) this.beginPicture();
      const defers = this.defers();
      if (defers) this.deferred.add({ kind: "block", opcode, args: { ...args } });
      else this.countProjectBlock(opcode, args);
      return defers;
    }
    if (!opcode || !commutesWithDraws(opcode, args)) {
      if (opcode) this.neededDrawsThisStep = true;
      this.drawDeferred();
    }
    return false;
  }

  /** Draws are deferred only while they go to the whole stage, so a clear would wipe them all. */
  private beginPicture(): void {
    this.deferred.clear();
    this.picturesThisStep++;
    this.levelsHeight = 0;
  }

  /** Whether to defer the next draw. If not, this readies the GPU for it. */
  private defers(): boolean {
    const { pacer } = this;
    if (!pacer) return false;
    if (this.deferred.size > 0) return true;
    // In turbo mode, a step can have hundreds of pictures, and only the last is seen.
    const isTooSoon = pacer.shouldSkip || (this.picturesThisStep > 1 && pacer.maySkip);
    // A project that needed its draws made at once in the last step will need that again.
    if (isTooSoon && !this.neededDrawsLastStep && this.state.coversStage) return true;
    pacer.beginPainting();
    return false;
  }

  /** Never throws, as it may run inside one of the project's Simple3D blocks. */
  private drawDeferred(): void {
    const { commands, states } = this.deferred;
    if (commands.length === 0) return;
    try {
      this.pacer!.beginPainting();
      this.state.rewind(states, commands.length, (index) => this.run(commands[index]));
    } catch (problem) {
      this.problem = problem;
    }
    this.deferred.clear();
  }

  private run(command: Command): void {
    if (command.kind === "clear") return this.clear();
    if (command.kind === "block") {
      this.countProjectBlock(command.opcode, command.args);
      return void this.blocks.run(command.opcode, command.args);
    }
    const { actors, levels, sunDirections } = this.deferred;
    const { camera, environmentState, first, count } = command;
    this.defersPass = false;
    this.beginPass(camera, environmentState.fog);
    try {
      for (let at = first; at < first + count; at++) {
        this.addToPass(actors[at], levels[at], sunDirections[at], environmentState);
      }
    } finally {
      this.endPass();
    }
  }

  /** Clearing the colour starts a new picture. */
  private countProjectBlock(opcode: string, { LAYERS }: BlockArguments): void {
    if (opcode === "clear" && LAYERS !== "depth") this.counts.reset();
  }

  private clear(): void {
    this.counts.reset();
    if (this.state.clearsPlainly) this.recoverFromReset().clear(this.state);
    else this.blocks.run("clear", EVERYTHING);
  }

  private beginPass(camera: View | null, fog: FogSettings | null): void {
    const { state, cameraState } = this;
    const { viewProjection } = cameraState;
    this.recoverFromReset();
    state.borrow(camera, fog);
    this.borrowed = true;
    if (!this.defersPass) this.drewThisStep = true;
    if (camera) viewProjection.set(camera.viewProjection);
    else mat4.multiply(viewProjection, state.projection, state.view);
    if (cameraState.update()) this.levelsHeight = 0;
    this.batcher.beginPass(cameraState.mirrored);
  }

  private addToPass(
    actor: DrawnActor,
    level: number,
    sun: Vector3,
    { daylight }: EnvironmentState,
  ): void {
    const resource = actor.resource!;
    let meshCache = this.meshCaches.get(resource.model);
    if (!meshCache)
      this.meshCaches.set(resource.model, (meshCache = new MeshCache(this, resource)));
    const appearance = meshCache.appearances.of(actor.materialSet);
    const batches = meshCache.batchesFor(actor.chosenMeshes, appearance.baked, level);
    this.batcher.add(actor, batches, appearance, sun, daylight);
  }

  private endPass(): void {
    if (!this.borrowed) return;
    this.borrowed = false;
    try {
      this.batcher.flush();
    } finally {
      this.state.giveBack();
    }
  }

  /** Simple3D does not announce a reset. If the clear pass's mesh is gone, all meshes are. */
  private recoverFromReset(): ClearPass {
    if (this.clearPass?.exists) return this.clearPass;
    this.deleteMeshes();
    return (this.clearPass = new ClearPass(this.blocks));
  }

  private deleteMeshes(): void {
    for (const meshCache of this.meshCaches.values()) meshCache.dispose();
    this.meshCaches.clear();
    this.textures.dispose();
    this.clearPass?.dispose();
  }
}
