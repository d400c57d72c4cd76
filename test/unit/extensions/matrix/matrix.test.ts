import { Matrix4 } from "three";
import { describe, expect, it } from "vitest";
import { openInNode } from "../../../support/node-extension.ts";
import { expectClose, I, moved } from "../conf-engine/fixtures.ts";

describe.each(["matrix", "omniglb"] as const)("the matrix blocks of %s", (name) => {
  it("are column-major and right-handed", async () => {
    const { run } = await openInNode(name);
    expect(run("identity")).toBe(I);
    expect(run("translate", { X: 100.1, Y: "2", Z: 1 / 3 })).toBe(moved(100.1, 2, 0.333333));
    expect(run("rotate", { AXIS: "X", ANGLE: 90 })).toBe("[1,0,0,0,0,0,1,0,0,-1,0,0,0,0,0,1]");
    expect(run("rotate", { AXIS: "Y", ANGLE: 90 })).toBe("[0,0,-1,0,0,1,0,0,1,0,0,0,0,0,0,1]");
    for (const AXIS of ["Z", "x", "", 7]) {
      expect(run("rotate", { AXIS, ANGLE: 90 })).toBe("[0,1,0,0,-1,0,0,0,0,0,1,0,0,0,0,1]");
    }
    const A = run("rotate", { AXIS: "Z", ANGLE: 90 });
    expect(run("multiply", { A, B: moved(1, 0) })).toBe("[0,1,0,0,-1,0,0,0,0,0,1,0,0,1,0,1]");
  });

  it("keep a scale of 0", async () => {
    const { run } = await openInNode(name);
    expect(run("scale", { X: 0, Y: 2, Z: -1 })).toBe("[0,0,0,0,0,2,0,0,0,0,-1,0,0,0,0,1]");
  });

  it("invert any matrix, and give the identity for a singular one", async () => {
    const { run } = await openInNode(name);
    const general = [2, 1, 0, 0.5, -1, 3, 1, 0, 4, 0, 1, -1, 5, 6, 7, 1];
    const inverse = new Matrix4().fromArray(general).invert().elements;
    expectClose(run("invert", { M: JSON.stringify(general) }), inverse, 5);
    expect(run("invert", { M: run("scale", { X: 0, Y: 1, Z: 1 }) })).toBe(I);
    expect(run("invert", { M: run("scale", { X: 0.001, Y: 0.001, Z: 0.001 }) })).toMatch(
      /^\[1000,/,
    );
  });

  it("count text that is no number as 0", async () => {
    const { run } = await openInNode(name);
    expect(run("translate", { X: "left", Y: NaN, Z: "" })).toBe(I);
    expect(run("rotate", { AXIS: "X", ANGLE: "NaN" })).toBe(I);
  });

  it("count anything but 16 numbers as the identity, and say so", async () => {
    const { run } = await openInNode(name);
    for (const A of ["", "[1,2,3]", "5", "{}", I.replace("]", ",1]"), I.replace("1", "null")]) {
      expect(run("multiply", { A, B: moved(1, 2) })).toBe(moved(1, 2));
      expect(run("lastError")).toContain(`"${A}" is not a matrix`);
    }
  });
});
