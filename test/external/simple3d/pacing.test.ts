import { expect, test } from "vitest";
import { pacingTests, STEPS } from "../../browser/render/pacing.ts";
import { describeWithSimple3D } from "../../support/skips.ts";

const lists = { corners: [0, 0, 0, 1, 0, 0, 0, 1, 0] };
const UPLOAD = "give mesh [own] interleaved [XYZ positions v] [corners v]";
const before = `new mesh [own]\n${UPLOAD}`;

/** Draws one mesh twice, in other places and colours, and then changes both again. */
const MIXED = `clear 3D and use camera
edit the [model v] matrix
begin as identity
then turn ((n) * (20)) degrees about [Z v]
use color [multiplier v] red (0) green (0) blue (1) alpha (1)
render mesh [own]
use color [multiplier v] red (0.5) green (1) blue (1) alpha (1)
draw [box]
then shift by (1) (1) (0)
render mesh [own]
begin as identity
use color [multiplier v] red (0) green (0) blue (0) alpha (1)`;

describeWithSimple3D("a GPU that is behind", () => {
  const race = pacingTests("simple3d");

  test("the project's own meshes are put off with the actors", async () => {
    expect((await race(MIXED, { before, lists })).painted).toBe(2);
  });

  test("a project that changes a mesh after drawing it waits for the GPU", async () => {
    expect((await race(`${MIXED}\n${UPLOAD}`, { before, lists })).painted).toBe(STEPS);
  });
});
