import { describe, it } from "vitest";
import { hasSimple3D, simple3DPath } from "../../tools/harness/simple3d.ts";

/** A `describe` that, when `missing` gives a reason, reports one skipped test with that reason. */
export function describeUnless(missing: string | false) {
  return (title: string, body: () => void): void => {
    if (!missing) return void describe(title, body);
    it(title, ({ skip }) => {
      console.warn(`Skipped "${title}": ${missing}`);
      skip(missing);
    });
  };
}

export const describeWithSimple3D = describeUnless(
  !hasSimple3D() && `Simple3D is not at ${simple3DPath()}, and the gallery was out of reach.`,
);
