/**
 * A job that can be paused. Each `yield` gives the cost of what it has just done, in units of about
 * a microsecond. Costs are counted and never timed, so that results are the same on every machine.
 */
export type Work<Result = void> = Generator<number, Result, void>;

/** What one step may spend on building tiles and searching them. */
export const STEP_BUDGET = 4000;
