import { Meshes } from "../resources/meshes.ts";
import { Textures } from "../resources/textures.ts";
import { Programs } from "./programs.ts";
import { State } from "./state.ts";

/** One WebGL context, and what every pass shares of it. A lost context gets a new one. */
export class Device {
  /** The longest side that a texture, and so a picture, can have. */
  readonly maxTextureSize: number;
  readonly state: State;
  readonly programs: Programs;
  readonly meshes: Meshes;
  readonly textures: Textures;

  constructor(
    readonly gl: WebGL2RenderingContext,
    /** Tells the project of a problem that does not stop the picture. */
    readonly report: (problem: Error) => void,
  ) {
    this.maxTextureSize = gl.getParameter(gl.MAX_TEXTURE_SIZE) as number;
    this.state = new State(gl);
    this.programs = new Programs(gl);
    this.meshes = new Meshes(this.state, this.maxTextureSize, report);
    this.textures = new Textures(this.state, this.maxTextureSize);
  }
}
