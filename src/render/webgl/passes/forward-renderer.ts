import type { Environment } from "../../../world/environment/environment.ts";
import { FEATURE, Programs } from "../device/programs.ts";
import { NO_FACE, State } from "../device/state.ts";
import { InstanceTable } from "../device/tables.ts";
import {
  CASTS_NO_SHADOW,
  type DrawList,
  FADED,
  type InstanceGroup,
  SHADOW_ONLY,
} from "../draw-list.ts";
import type { Frame } from "../frame.ts";
import { type InstanceBuffer, TEXEL } from "../resources/instance-buffer.ts";
import { Meshes } from "../resources/meshes.ts";
import { createShadowMap } from "../resources/shadow-map.ts";
import { Textures } from "../resources/textures.ts";
import { FRAME_SIZE } from "../shaders/frame.ts";
import { SHADOW_MAP_SIZE } from "../shaders/lighting.ts";
import type { DebugDraw } from "./debug-draw.ts";
import { Ground } from "./ground.ts";
import { MeshDrawer } from "./mesh-drawer.ts";
import { blends, needsOpaquePass, TransparentQueue } from "./transparent-queue.ts";

export interface Size {
  readonly width: number;
  readonly height: number;
}

function writeEntries(group: InstanceGroup, instances: InstanceBuffer): void {
  const at = (group.firstEntry = instances.allocate(group.count));
  const { floats } = instances;
  for (let index = 0; index < group.count; index++) floats[at + index] = group.texels[index];
}

/** Turns a draw list into a picture. It owns every object of one WebGL context. */
export class ForwardRenderer {
  readonly meshes: Meshes;
  readonly textures: Textures;
  /** The longest side that a texture, and so the picture, can have. */
  private readonly maxTextureSize: number;
  private readonly state: State;
  private readonly programs: Programs;
  private readonly drawer: MeshDrawer;
  private readonly table: InstanceTable;
  private readonly transparentQueue: TransparentQueue;
  private ground?: Ground;
  private shadowMap?: WebGLFramebuffer;
  private debugBuffer?: WebGLBuffer;

  constructor(
    readonly gl: WebGL2RenderingContext,
    report: (problem: Error) => void,
  ) {
    this.maxTextureSize = gl.getParameter(gl.MAX_TEXTURE_SIZE) as number;
    this.state = new State(gl);
    this.programs = new Programs(gl);
    this.meshes = new Meshes(this.state, this.maxTextureSize, report);
    this.textures = new Textures(this.state, this.maxTextureSize);
    this.drawer = new MeshDrawer(this.state, this.programs, this.textures);
    this.table = new InstanceTable(this.state);
    this.transparentQueue = new TransparentQueue(this.meshes);
    gl.enable(gl.DEPTH_TEST);
    gl.depthFunc(gl.LEQUAL);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.polygonOffset(1, 2);
    gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, gl.createBuffer());
    gl.bufferData(gl.UNIFORM_BUFFER, FRAME_SIZE * Float32Array.BYTES_PER_ELEMENT, gl.DYNAMIC_DRAW);
    this.programs.start(FEATURE.SHADED);
    gl.flush();
  }

  /** Shrinks a size that the device cannot have. */
  resize(wanted: Size): void {
    const { gl } = this;
    const scale = Math.min(1, this.maxTextureSize / Math.max(wanted.width, wanted.height));
    const width = Math.max(1, Math.round(wanted.width * scale));
    const height = Math.max(1, Math.round(wanted.height * scale));
    if (gl.canvas.width !== width) gl.canvas.width = width;
    if (gl.canvas.height !== height) gl.canvas.height = height;
    this.useCanvas();
  }

  /** Unless it `clears`, this draws over what the canvas holds. */
  render(list: DrawList, frame: Frame, environment: Environment, clears: boolean): void {
    const { gl, state, transparentQueue } = this;
    const { on } = environment;
    const ground = on.ground && clears ? (this.ground ??= new Ground()) : undefined;
    gl.bufferSubData(gl.UNIFORM_BUFFER, 0, frame.uniforms);
    this.uploadInstances(list, frame, environment, ground);
    state.blend(false);
    if (on.shadows) this.drawShadows(list);
    if (clears) {
      state.writeDepth(true);
      gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
      if (on.sky) this.drawSky();
    }
    const shaded =
      FEATURE.SHADED |
      (on.shadows ? FEATURE.SHADOWS : 0) |
      (on.toon ? FEATURE.TOON : 0) |
      (frame.lightCount > 0 ? FEATURE.PUNCTUAL_LIGHTS : 0);
    this.drawGroups(list, shaded, SHADOW_ONLY | FADED);
    if (on.outlines) this.drawGroups(list, FEATURE.OUTLINE, SHADOW_ONLY | FADED);
    if (ground) {
      // Pushed back, so that what lies flat on the ground shows.
      gl.enable(gl.POLYGON_OFFSET_FILL);
      this.drawGroup(ground.group, shaded | FEATURE.GROUND);
      gl.disable(gl.POLYGON_OFFSET_FILL);
      // The lower edge of an orthographic view can start under the ground, and would show the sky.
      if (frame.view.orthographic && frame.view.position[1] > environment.ground.height)
        this.drawGroup(ground.group, shaded | FEATURE.GROUND | FEATURE.BEHIND);
    }
    if (transparentQueue.isEmpty) return;
    state.blend(true);
    transparentQueue.draw(this.drawer, shaded);
  }

  /** Draws over everything. */
  drawDebugLines({ points }: DebugDraw): void {
    const { gl } = this;
    if (points.used === 0) return;
    this.programs.use(FEATURE.DEBUG_LINES);
    this.state.bindVertexArray(null);
    gl.bindBuffer(gl.ARRAY_BUFFER, (this.debugBuffer ??= gl.createBuffer()));
    gl.bufferData(gl.ARRAY_BUFFER, points.floats, gl.STREAM_DRAW, 0, points.used);
    gl.enableVertexAttribArray(0);
    gl.vertexAttribPointer(0, TEXEL, gl.FLOAT, false, 0, 0);
    gl.disable(gl.DEPTH_TEST);
    gl.drawArrays(gl.LINES, 0, points.used / TEXEL);
    gl.enable(gl.DEPTH_TEST);
  }

  private uploadInstances(
    list: DrawList,
    { view }: Frame,
    environment: Environment,
    ground?: Ground,
  ): void {
    const { instances, groups } = list;
    const drawsEnd = instances.used;
    for (let index = 0; index < groups.length; index++) {
      writeEntries(groups[index], instances);
      if (!(groups[index].flags & SHADOW_ONLY))
        this.transparentQueue.add(groups[index], instances, view);
    }
    this.transparentQueue.writeEntries(instances);
    if (ground) {
      ground.addInstance(instances, environment.ground, view);
      writeEntries(ground.group, instances);
    }
    this.table.upload(instances);
    this.drawer.instances = instances.floats;
    instances.used = drawsEnd;
  }

  private useCanvas(): void {
    const { gl } = this;
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
  }

  private drawShadows(list: DrawList): void {
    const { gl } = this;
    gl.bindFramebuffer(gl.FRAMEBUFFER, (this.shadowMap ??= createShadowMap(this.state)));
    gl.viewport(0, 0, SHADOW_MAP_SIZE, SHADOW_MAP_SIZE);
    this.state.writeDepth(true);
    gl.clear(gl.DEPTH_BUFFER_BIT);
    gl.enable(gl.POLYGON_OFFSET_FILL);
    try {
      this.drawGroups(list, FEATURE.DEPTH, CASTS_NO_SHADOW);
    } finally {
      gl.disable(gl.POLYGON_OFFSET_FILL);
      this.useCanvas();
    }
  }

  private drawSky(): void {
    this.programs.use(FEATURE.SKY);
    this.state.bindVertexArray(null);
    this.state.cull(NO_FACE);
    this.state.writeDepth(false);
    this.gl.drawArrays(this.gl.TRIANGLES, 0, 3);
  }

  private drawGroups({ groups }: DrawList, pass: number, skippedFlags: number): void {
    for (let index = 0; index < groups.length; index++) {
      if (!(groups[index].flags & skippedFlags)) this.drawGroup(groups[index], pass);
    }
  }

  private drawGroup(group: InstanceGroup, pass: number): void {
    const meshes = this.meshes.of(group.model);
    for (let index = 0; index < meshes.length; index++) {
      const mesh = meshes[index];
      const inPart = !(pass & FEATURE.DEPTH) && blends(group, mesh);
      if (inPart && !(pass & FEATURE.SHADED && needsOpaquePass(group, mesh))) continue;
      if (!(pass & FEATURE.SHADED) && mesh.mode !== this.gl.TRIANGLES) continue;
      if (!mesh.isShown(group.shownMeshes)) continue;
      if (pass & FEATURE.OUTLINE) mesh.prepareOutline();
      const features = inPart ? pass | FEATURE.OPAQUE_PIXELS : pass;
      this.drawer.draw(features, group, mesh, group.firstEntry, group.count);
    }
  }
}
