const WASM_PAGE = 65_536;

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

/** Starts a library that Emscripten built. `glue` is its JavaScript, which is kept from printing. */
export function startEmscripten<Library>(
  glue: (settings: Record<string, unknown>) => Promise<Library>,
  wasm: WebAssembly.Module,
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
