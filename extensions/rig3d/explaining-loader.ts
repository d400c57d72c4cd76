import { Failure } from "../../src/core/problem.ts";
import type { Engine } from "./engine.ts";
import { Loader } from "./loader.ts";
import { failure } from "./problems.ts";

/** The blocks after a failed load fail too. This keeps them from hiding its cause. */
export class ExplainingLoader extends Loader {
  private readonly failures = new Map<string, Failure>();

  constructor(private readonly owner: Engine) {
    super(owner);
    owner.runtime.on("PROJECT_START", () => this.failures.clear());
    owner.runtime.on("RUNTIME_DISPOSED", () => this.failures.clear());
  }

  override async load(source: string, name: string): Promise<void> {
    this.failures.delete(name);
    try {
      await super.load(source, name);
    } catch (error) {
      const isMissing = !this.owner.scene.models.has(name);
      if (isMissing && error instanceof Failure) this.failures.set(name, error);
      throw error;
    }
  }

  /** Undefined unless a failed load is why the name is missing. With no model at all, any one is. */
  whyMissing(wanted: string): Failure | undefined {
    const { failures, owner } = this;
    const [first] = failures.keys();
    const name = failures.has(wanted) || owner.scene.models.size > 0 ? wanted : first;
    const reason = failures.get(name);
    return reason && failure("model-not-loaded", { name }).because(reason);
  }
}
