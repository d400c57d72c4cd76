// Finds import circles for `npm run lint`. Which folder may import which is in eslint.config.js.

/** @type {import("dependency-cruiser").IConfiguration} */
export default {
  forbidden: [{ name: "no-circular", severity: "error", from: {}, to: { circular: true } }],
  options: {
    // Otherwise imports of types go unseen.
    tsPreCompilationDeps: true,
    doNotFollow: { path: "node_modules" },
    skipAnalysisNotInRules: true,
  },
};
