import { describe, expect, it } from "vitest";
import {
  changedPixels,
  isWhole,
  outlineDifference,
  outlineOf,
} from "../../../../tools/harness/pixels.ts";

/** Black where there is a "#", on white. */
const picture = (...rows) => ({
  width: rows[0].length,
  height: rows.length,
  data: Uint8Array.from(
    [...rows.join("")].flatMap((mark) => (mark === "#" ? [0, 0, 0, 255] : [255, 255, 255, 255])),
  ),
});

const inside = picture("....", ".##.", "....");
const cut = picture("....", "..##", "...#");

describe("comparing pictures", () => {
  it("finds the outline's area and box", () => {
    expect(outlineOf(cut)).toMatchObject({
      area: 3,
      box: { left: 2, top: 1, right: 3, bottom: 2 },
    });
    expect(outlineOf(cut, [0, 0, 0]).area).toBe(9);
  });

  it("tells a whole figure from one that is cut off or absent", () => {
    const outlines = [inside, cut, picture("..")].map((each) => outlineOf(each));
    expect(outlines.map(isWhole)).toEqual([true, false, false]);
  });

  it("measures differences", () => {
    expect(outlineDifference(outlineOf(inside), outlineOf(cut))).toBe(3 / 4);
    expect(changedPixels(inside, cut)).toBe(3);
  });

  it("never calls two blank pictures a match", () => {
    const blank = outlineOf(picture(".."));
    expect(() => outlineDifference(blank, blank)).toThrow("empty");
  });
});
