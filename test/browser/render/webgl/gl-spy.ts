/**
 * Runs in the page before anything else. It holds WebGL2 to the least that it promises, and keeps
 * in `window.spy` the 3D contexts, their live objects, their calls and their draws.
 */
export function spyOnGl() {
  const GL = WebGL2RenderingContext;
  const { prototype } = GL;
  const spy = (window.spy = { contexts: [], objects: 0, calls: [], draws: [], refuse: false });
  const limits = {
    [GL.MAX_TEXTURE_SIZE]: 2048,
    [GL.MAX_RENDERBUFFER_SIZE]: 2048,
    [GL.MAX_VERTEX_UNIFORM_VECTORS]: 256,
    [GL.MAX_FRAGMENT_UNIFORM_VECTORS]: 224,
    [GL.MAX_VERTEX_ATTRIBS]: 16,
    [GL.MAX_VARYING_VECTORS]: 15,
    [GL.MAX_TEXTURE_IMAGE_UNITS]: 16,
    [GL.MAX_UNIFORM_BLOCK_SIZE]: 16384,
  };
  const within = (value, limit) => {
    if (!(value <= limits[limit])) console.error(`${value} is past the limit of ${limits[limit]}.`);
  };
  const real = {};
  const checkProgram = (gl, program) => {
    const ask = (name, ...values) => real[name].call(gl, program, ...values);
    let vectors = 0;
    for (let index = 0; index < ask("getProgramParameter", GL.ACTIVE_UNIFORMS); index++) {
      const { size, type } = ask("getActiveUniform", index);
      vectors += size * (type === GL.FLOAT_MAT4 ? 4 : 1);
    }
    within(vectors, GL.MAX_FRAGMENT_UNIFORM_VECTORS);
  };
  const checks = {
    texStorage2D: (_, values) => within(Math.max(values[3], values[4]), GL.MAX_TEXTURE_SIZE),
    texImage2D(_, values) {
      const { width, height } =
        values.length > 6 ? { width: values[3], height: values[4] } : values[5];
      within(Math.max(width, height), GL.MAX_TEXTURE_SIZE);
    },
    viewport: (_, values) => within(Math.max(...values), GL.MAX_RENDERBUFFER_SIZE),
    activeTexture: (_, [unit]) => within(unit - GL.TEXTURE0 + 1, GL.MAX_TEXTURE_IMAGE_UNITS),
    bufferData: (_, [target, size]) =>
      target === GL.UNIFORM_BUFFER && within(size, GL.MAX_UNIFORM_BLOCK_SIZE),
    shaderSource(_, [, source]) {
      if (/\bflat\b/.test(source)) console.error("A flat varying is very slow on Apple devices.");
      within(source.match(/^out /gm)?.length ?? 0, GL.MAX_VARYING_VECTORS);
      for (const [, at] of source.matchAll(/location = (\d+)/g))
        within(+at + 1, GL.MAX_VERTEX_ATTRIBS);
    },
    linkProgram: (gl, [program]) => checkProgram(gl, program),
    drawElementsInstanced: (_, values) => spy.draws.push(values[4]),
  };
  for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
    if (typeof value !== "function" || name === "constructor") continue;
    real[name] = value;
    prototype[name] = function (...values) {
      if (name === "getParameter" && values[0] in limits) return limits[values[0]];
      const result = value.apply(this, values);
      if (!spy.contexts.includes(this)) return result;
      if (spy.calls.length < 1000) spy.calls.push(name);
      if (name.startsWith("create")) spy.objects++;
      if (name.startsWith("delete") && values[0]) spy.objects--;
      checks[name]?.(this, values);
      return result;
    };
  }
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (type, attributes) {
    // The stage's own context has no anti-aliasing.
    const is3D = type === "webgl2" && attributes?.antialias;
    const context = is3D && spy.refuse ? null : getContext.call(this, type, attributes);
    if (is3D && context) spy.contexts.push(context);
    return context;
  };
}
