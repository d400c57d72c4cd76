export const doubled = (values: Float32Array) => values.map((value) => value * 2);
export const now = () => performance.now();
