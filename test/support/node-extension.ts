// OmniGLB, FlexGLTF and Matrix in Node, on as much of TurboWarp as they use.
//
//   const flex = await openInNode("flexgltf");
//   flex.run("parseScene", { STR: json });
//   const matrices = flex.numbers("getSkinningMatrices", { MI: 0, MSI: 0, TYPE: "当前" });
//
// Each call gives a new, empty extension, bundled from its source.
import { EventEmitter } from "node:events";
import { compileFunction } from "node:vm";
import { build } from "esbuild";
import { embedForEsbuild } from "../../tools/build/embed.ts";
import { ROOT } from "../../tools/build/paths.ts";

type Reported = string | number | boolean;
type Arguments = Record<string, unknown>;

/** A block of the project: its opcode without the extension's id, and its fields. */
export type ProjectBlock = string | readonly [string, Record<string, string>];

export type NodeExtensionName = "omniglb" | "flexgltf" | "matrix";

async function compile(name: NodeExtensionName) {
  const { outputFiles, metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: [`extensions/${name}/main.ts`],
    bundle: true,
    write: false,
    metafile: true,
    external: ["fs", "path", "node:*"],
    plugins: [embedForEsbuild],
  });
  const main = compileFunction(outputFiles[0].text, ["Scratch"]);
  return { main, sources: Object.keys(metafile.inputs) };
}

const compiled: Partial<Record<NodeExtensionName, ReturnType<typeof compile>>> = {};

export interface BlockInfo {
  opcode?: string;
  blockType: string;
  text: string;
  hideFromPalette: boolean;
  arguments: Record<string, { type: string; defaultValue?: string | number; menu?: string }>;
}

export interface ExtensionInfo {
  id: string;
  blocks: BlockInfo[];
  menus: Record<string, { acceptReporters: boolean; items: string | { value: string }[] }>;
}

function newTarget() {
  const variables: Record<string, { name: string; type: string; value: Reported[] }> = {};
  return { isOriginal: true, variables, blocks: { _blocks: {} as Record<string, object> } };
}

export async function openInNode(name: NodeExtensionName) {
  const [stage, sprite] = [newTarget(), newTarget()];
  const runtime = Object.assign(new EventEmitter(), {
    targets: [stage, sprite],
    getTargetForStage: () => stage,
    _blockInfo: [],
    resetAllCaches() {},
    // Only the block that a list's monitor runs is ever asked for.
    getOpcodeFunction: () => (_args, util) =>
      (util.target.lookupOrCreateList()._monitorUpToDate = true),
  });
  const translate = (message: { default: string }, values: Record<string, string> = {}) =>
    message.default.replace(/\{(\w+)\}/g, (_, key) => values[key]);
  let extension!: Record<string, (args?: Arguments, util?: object) => unknown>;
  const Scratch = {
    vm: {
      runtime,
      extensionManager: {
        _loadedExtensions: new Map(),
        _registerExtensionInfo() {},
        getExtensionURLs: () => ({}),
      },
      installTargets() {},
    },
    translate: Object.assign(translate, { setup() {} }),
    // A test that keeps Node busy for seconds would reuse a connection just as its server closes it.
    fetch: (url: string, init?: RequestInit) =>
      fetch(url, { ...init, headers: { connection: "close" } }),
    extensions: { unsandboxed: true, register: (given: typeof extension) => (extension = given) },
  };
  const { main, sources } = await (compiled[name] ??= compile(name));
  main(Scratch);
  const info = extension.getInfo() as ExtensionInfo;

  /** Gives what the block gives: a promise only if the block waits. */
  const run = (opcode: string, args: Arguments = {}) =>
    extension[opcode](args, { target: sprite }) as Reported | Promise<Reported>;
  return {
    info,
    /** Every file that the extension imports. */
    sources,
    runtime,
    run,
    numbers: (opcode: string, args?: Arguments): number[] =>
      JSON.parse(run(opcode, args) as string),
    /** Makes a global list. */
    list: (name: string, value: Reported[] = []) =>
      (stage.variables[name] = { name, type: "list", value }),
    /** Opens a project that contains these blocks. */
    openProject(...blocks: ProjectBlock[]) {
      runtime.emit("RUNTIME_DISPOSED");
      const saved = blocks.map((block) => {
        const [opcode, values] = typeof block === "string" ? [block, {}] : block;
        const fields = Object.entries(values).map(([name, value]) => [name, { name, value }]);
        return { opcode: `${info.id}_${opcode}`, fields: Object.fromEntries(fields) };
      });
      sprite.blocks._blocks = Object.fromEntries(saved.entries());
      runtime.emit("PROJECT_LOADED");
    },
  };
}

export type NodeExtension = Awaited<ReturnType<typeof openInNode>>;
