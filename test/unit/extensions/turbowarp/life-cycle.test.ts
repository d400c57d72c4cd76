import { EventEmitter } from "node:events";
import { expect, test } from "vitest";
import { connectLifeCycle } from "../../../../extensions/turbowarp/life-cycle.ts";

test.each([
  ["BEFORE_EXECUTE", "beforeScripts"],
  ["AFTER_EXECUTE", "afterScripts"],
  ["PROJECT_START", "projectStarted"],
  ["RUNTIME_DISPOSED", "projectClosed"],
])("%s calls %s, and what that throws is recorded instead of reaching the VM", (event, hook) => {
  const runtime = new EventEmitter();
  const recorded = [];
  const hooks = {
    error: new Error(hook),
    [hook]() {
      throw this.error;
    },
  };
  connectLifeCycle(runtime, hooks, { record: (error) => recorded.push(error) });
  runtime.emit(event);
  runtime.emit(event);
  expect(recorded).toEqual([hooks.error, hooks.error]);
});
