import { embeddedBytes } from "./embedded-file.ts";

const WASM_PAGE = 65_536;

/** A library that Emscripten built: its JavaScript, and its WebAssembly. */
export interface Compiled<Library> {
  readonly glue: (settings: Record<string, unknown>) => Promise<Library>;
  readonly wasm: WebAssembly.Module;
}

/** Takes two `?compressed` imports, and the name of the function that the script declares. */
export async function compileEmscripten<Library>(
  script: { default: string },
  wasm: { default: string },
  name: string,
): Promise<Compiled<Library>> {
  const source = `${new TextDecoder().decode(embeddedBytes(script))};return ${name}`;
  // TurboWarp makes functions from text itself, so keeping the glue compressed asks no more of a
  // page. The parameters hide Node and module loaders from it. It looks up only one global.
  // eslint-disable-next-line no-new-func
  const glue = new Function("globalThis", "process", "exports", "define", source)({ Uint8Array });
  return { glue, wasm: await WebAssembly.compile(embeddedBytes(wasm)) };
}

/** Refuses to let an instance's memory grow past `maxBytes`, since damaged data can ask for gigabytes. */
function capMemory(instance: WebAssembly.Instance, maxBytes: () => number): WebAssembly.Instance {
  const memory = Object.values(instance.exports).find(
    (item) => item instanceof WebAssembly.Memory,
  )!;
  memory.grow = (pages: number): number => {
    if (memory.buffer.byteLength + pages * WASM_PAGE > maxBytes()) throw new RangeError();
    return WebAssembly.Memory.prototype.grow.call(memory, pages);
  };
  return instance;
}

/** Starts an instance of the library, which is kept from printing. */
export function startEmscripten<Library>(
  { glue, wasm }: Compiled<Library>,
  maxBytes: () => number,
): Promise<Library> {
  return new Promise((resolve, reject) => {
    const instantiateWasm = (
      imports: WebAssembly.Imports,
      ready: (instance: WebAssembly.Instance, wasm: WebAssembly.Module) => void,
    ): object => {
      WebAssembly.instantiate(wasm, imports)
        .then((instance) => ready(capMemory(instance, maxBytes), wasm))
        .catch(reject);
      return {};
    };
    const ignore = (): void => {};
    glue({ instantiateWasm, print: ignore, printErr: ignore }).then(resolve, reject);
  });
}
