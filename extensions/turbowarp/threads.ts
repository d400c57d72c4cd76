const THREAD_DONE = 4;

/** The VM keeps a finished or killed thread in its list for a while. */
export const isAlive = (thread: VM.Thread): boolean =>
  !thread.isKilled && (thread.status as number) !== THREAD_DONE;
