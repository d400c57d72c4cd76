/** Safari 15 is the first with WebGL2. The others are of the same year. */
export const OLDEST_BROWSERS = ["es2020", "safari15", "chrome92", "firefox90"];

/** What Safari 15.0 lacks, and esbuild neither rewrites nor refuses. */
const TOO_NEW: Readonly<Record<string, RegExp>> = {
  "a lookbehind in a regular expression": /\(\?<[=!]/,
  // The minifier may name a function `at`, and spread its result.
  "at()": /(?<!\.\.)\.at\(/,
  "findLast()": /\.findLast(Index)?\(/,
  "toSorted(), toReversed() or toSpliced()": /\.to(Sorted|Reversed|Spliced)\(/,
  "Object.hasOwn() or groupBy()": /\b(Object\.hasOwn|(Object|Map)\.groupBy)\(/,
  "structuredClone()": /\bstructuredClone\(/,
  "Promise.withResolvers()": /\bPromise\.withResolvers\(/,
  "AbortSignal.timeout(), any() or throwIfAborted()":
    /\bAbortSignal\.(timeout|any)\(|\.throwIfAborted\(/,
  "a compression stream": /\bnew (Dec|C)ompressionStream\(/,
};

/** An extension that cannot be parsed, or throws as it starts, makes TurboWarp wait for ever. */
export function checkForOldestBrowsers(file: string, code: string): void {
  for (const [name, pattern] of Object.entries(TOO_NEW)) {
    const index = code.search(pattern);
    if (index < 0) continue;
    const excerpt = code.slice(Math.max(0, index - 60), index + 60);
    throw new Error(`${file} uses ${name}, which Safari 15 lacks: ${excerpt}`);
  }
}
