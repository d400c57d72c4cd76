import { flatMessages } from "../../src/formats/flat/problems.ts";
import { formatMessages } from "../../src/formats/problems.ts";
import { ModelRegistry } from "../conf-engine/model-registry.ts";
import { engineMessages } from "../conf-engine/problems.ts";
import { ErrorLog } from "../shared/error-log.ts";
import { SerialQueue } from "../shared/serial-queue.ts";
import { checkFeatures } from "../turbowarp/feature-check.ts";
import { LIST_MONITORS, SCRIPT_READING } from "../turbowarp/features.ts";
import { turboWarpMessages } from "../turbowarp/problems.ts";
import { omniMessages } from "./problems.ts";
import { readScene } from "./read-scene.ts";
import { type Version, versionOfProject } from "./version.ts";

const messages = {
  ...engineMessages,
  ...formatMessages,
  ...flatMessages,
  ...omniMessages,
  ...turboWarpMessages,
};

/** OmniGLB's models. Loading takes time, and projects rely on it being over when they go on. */
export class OmniModelRegistry extends ModelRegistry {
  readonly queue = new SerialQueue();
  private project = new AbortController();
  private knownVersion: Version | undefined;

  constructor(private readonly runtime: VM.Runtime) {
    super(new ErrorLog("OmniGLB", messages), runtime, Math.floor);
    checkFeatures([LIST_MONITORS, SCRIPT_READING], this.errors);
    for (const event of ["PROJECT_LOADED", "PROJECT_START", "PROJECT_CHANGED"] as const) {
      runtime.on(event, () => (this.knownVersion = undefined));
    }
  }

  get version(): Version {
    return (this.knownVersion ??= versionOfProject(this.runtime));
  }

  async load(source: string, id: string): Promise<void> {
    const { signal } = this.project;
    try {
      const io = { fetch: Scratch.fetch, canFetch: Scratch.canFetch, signal };
      const model = await readScene(source, id, this.version, io);
      if (!signal.aborted) this.put(model);
    } catch (error) {
      if (!signal.aborted) throw this.noteFailedLoad(error);
    }
  }

  protected override closeProject(): void {
    super.closeProject();
    this.queue.drop();
    this.project.abort();
    this.project = new AbortController();
  }
}
