import { mat4 } from "gl-matrix";
import type { ModelImage } from "../../model/material.ts";
import type { Model } from "../../model/model.ts";
import type { Actor } from "../../world/actor/actor.ts";
import { View } from "../../world/camera/view.ts";
import type { Scene } from "../../world/scene.ts";
import type { Renderer } from "../renderer.ts";
import { CameraState } from "./draw/camera-state.ts";
import { ClearPass } from "./draw/clear-pass.ts";
import { DrawBatcher } from "./draw/draw-batcher.ts";
import { EnvironmentState, type FogSettings } from "./draw/environment-state.ts";
import { MeshCache } from "./draw/mesh-cache.ts";
import { Blocks } from "./host/blocks.ts";
import { boneLimit } from "./host/bone-limit.ts";
import type { Simple3DHost } from "./host/host.ts";
import { ProjectState } from "./host/project-state.ts";
import type { MeshResources } from "./material/material-mesh.ts";
import { Textures } from "./material/textures.ts";

const EVERYTHING = { LAYERS: "color and depth" };

/**
 * Draws through Simple3D's blocks. The first draw borrows Simple3D's state, and the project's next
 * Simple3D block, or the end of the step, finds everything drawn and the state given back.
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
  private clearPass: ClearPass | undefined;
  private borrowed = false;
  private drewThisStep = false;
  private environmentState: EnvironmentState | undefined;

  constructor(private readonly host: Simple3DHost) {
    this.blocks = new Blocks(host);
    this.textures = new Textures(this.blocks, host);
    this.boneLimit = boneLimit(host.vertexUniformVectors);
    this.state = new ProjectState(this.blocks, host);
    this.batcher = new DrawBatcher(this.state);
    host.beforeProjectBlock((opcode) => {
      this.endPass();
      // A project that clears with Simple3D also sets its own camera.
      if (opcode === "clear") this.camera = null;
    });
  }

  beginFrame(view: View, forProject: boolean): void {
    this.endPass();
    if (this.state.clearsPlainly) this.recoverFromReset().clear(this.state);
    else this.blocks.run("clear", EVERYTHING);
    this.camera = forProject ? null : this.ownCamera;
    this.ownCamera.view.set(view.view);
    this.ownCamera.projection.set(view.projection);
    this.ownCamera.viewProjection.set(view.viewProjection);
    if (forProject) this.state.leaveCamera(view);
  }

  draw(actor: Actor, { environment }: Scene): void {
    if (!this.environmentState?.matches(environment)) {
      this.endPass();
      this.environmentState = new EnvironmentState(environment, this.environmentState);
    }
    const { daylight, fog } = this.environmentState;
    if (!this.borrowed) this.beginPass(fog);
    if (actor.tint[3] <= 0 || !this.cameraState.frustum.sees(actor)) return;
    const resource = actor.resource!;
    let meshCache = this.meshCaches.get(resource.model);
    if (!meshCache)
      this.meshCaches.set(resource.model, (meshCache = new MeshCache(this, resource)));
    this.batcher.add(actor, meshCache.batchesFor(actor), environment.sunDirection, daylight);
  }

  finishStep(): void {
    this.endPass();
    if (this.drewThisStep) this.step++;
    this.drewThisStep = false;
  }

  release(model: Model): void {
    this.endPass();
    this.meshCaches.get(model)?.dispose();
    this.meshCaches.delete(model);
    for (const image of model.images) this.releaseImage(image);
  }

  releaseImage(image: ModelImage): void {
    this.endPass();
    if (!this.textures.release(image)) return;
    for (const meshCache of this.meshCaches.values()) meshCache.releaseImage(image);
  }

  dispose(): void {
    this.endPass();
    this.host.beforeProjectBlock(null);
    this.deleteMeshes();
    this.blocks.run("clear", EVERYTHING);
  }

  private beginPass(fog: FogSettings | null): void {
    const { state, cameraState } = this;
    const { viewProjection } = cameraState;
    this.recoverFromReset();
    state.borrow(this.camera, fog);
    this.borrowed = this.drewThisStep = true;
    if (this.camera) viewProjection.set(this.camera.viewProjection);
    else mat4.multiply(viewProjection, state.projection, state.view);
    cameraState.update();
    this.batcher.beginPass(cameraState.mirrored);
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
