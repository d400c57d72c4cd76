import type { PrimitiveMode } from "../../model/model.ts";
import { type Budget, checkLimit } from "../limits.ts";
import { codeOf, SPACE } from "../polygons/text-scanner.ts";
import { failure } from "./problems.ts";
import { Statements } from "./statements.ts";

const SLASH = codeOf("/");
const BACKSLASH = codeOf("\\");
const MODES = new Map<string, PrimitiveMode>([
  ["f", "triangles"],
  ["l", "lines"],
  ["p", "points"],
]);

/** The faces of one group that are drawn in one way. Lines and points count as faces. */
export interface Part {
  readonly mode: PrimitiveMode;
  readonly material: string;
  readonly faces: number[];
  hasUvs: boolean;
}

/** The faces under one pair of `o` and `g` names, either of which may be empty. */
export interface Group {
  readonly object: string;
  readonly name: string;
  readonly parts: Map<string, Part>;
}

/** Reads an OBJ file's statements into lists. All its groups share one list of each kind. */
export class ObjParser extends Statements {
  readonly points: number[] = [];
  /** RGBA for each point up to the last that has a colour. */
  readonly colors: number[] = [];
  readonly uvs: number[] = [];
  readonly normals: number[] = [];
  /** For each corner: its point, UV and normal. The last two may be out of range. */
  readonly corners: number[] = [];
  readonly cornerUvs: number[] = [];
  readonly cornerNormals: number[] = [];
  readonly starts = [0];
  readonly smoothingGroups: number[] = [];
  readonly groups = new Map<string, Group>();
  /** The `mtllib` lines. */
  readonly libraries: string[] = [];
  hasCurves = false;

  private object = "";
  private group = "";
  private material = "";
  private smoothing = 0;
  private part?: Part;
  /** The highest point that a face uses, and where. It may be given later in the file. */
  private highest = { index: 0, at: 0 };
  private readonly numbers = Array<number>(7).fill(0);

  constructor(
    file: Uint8Array,
    private readonly budget: Budget,
  ) {
    super(file);
    for (let keyword; (keyword = this.next()) !== undefined;) this.statement(keyword);
    const { index, at } = this.highest;
    this.at = at;
    if (index > this.points.length / 3) throw this.badIndex(index);
  }

  private badIndex(index: number): Error {
    const count = this.points.length / 3;
    return failure("obj-bad-index", { line: this.lineNumber(), index, count });
  }

  private statement(keyword: string): void {
    const { numbers } = this;
    if (keyword === "v") return this.point();
    const mode = MODES.get(keyword);
    if (mode) return this.face(mode);
    if (keyword === "vt" || keyword === "vn") {
      this.readNumbers();
      this.budget.spend("unpackedBytes", 24);
      // OBJ counts V upwards.
      if (keyword === "vt") this.uvs.push(numbers[0], 1 - numbers[1]);
      else this.normals.push(numbers[0], numbers[1], numbers[2]);
    } else if (keyword === "s") {
      const group = this.rest();
      this.smoothing = group === "on" ? 1 : parseInt(group) || 0;
    } else if (keyword === "mtllib") {
      checkLimit("images", this.libraries.push(this.rest()));
    } else if (keyword === "curv" || keyword === "surf") this.hasCurves = true;
    else {
      if (keyword === "o") [this.object, this.group] = [this.rest(), ""];
      else if (keyword === "g") this.group = this.rest();
      else if (keyword === "usemtl") this.material = this.rest();
      this.part = undefined;
    }
  }

  /** Fills `numbers`, with 0 for those that are missing, and gives how many there were. */
  private readNumbers(): number {
    const { numbers } = this;
    let count = 0;
    while (count < numbers.length && this.hasMore()) {
      const start = this.at;
      numbers[count++] = this.nextNumber();
      if (this.at === start) this.skipWord();
    }
    for (let at = count; at < 3; at++) numbers[at] = 0;
    return count;
  }

  private point(): void {
    const { numbers, points, colors } = this;
    const count = this.readNumbers();
    if (count < 3) throw failure("obj-bad-line", { line: this.lineNumber() });
    const point = points.push(numbers[0], numbers[1], numbers[2]) / 3;
    checkLimit("vertices", point);
    if (count < 6) return;
    while (colors.length < (point - 1) * 4) colors.push(1);
    colors.push(numbers[3], numbers[4], numbers[5], count > 6 ? numbers[6] : 1);
  }

  /** After a slash, an index among `count` so far. It is -1 if there is none. */
  private furtherIndex(count: number): number {
    if (this.bytes[this.at] !== SLASH) return -1;
    this.at++;
    const index = this.number();
    return index > 0 ? index - 1 : index < 0 ? count + index : -1;
  }

  private face(mode: PrimitiveMode): void {
    const { corners, bytes } = this;
    const first = corners.length;
    let hasUvs = false;
    while (this.hasMore()) {
      const index = this.number();
      const uv = this.furtherIndex(this.uvs.length / 2);
      this.cornerUvs.push(uv);
      this.cornerNormals.push(this.furtherIndex(this.normals.length / 3));
      hasUvs ||= uv >= 0;
      if (!Number.isInteger(index) || (bytes[this.at] > SPACE && bytes[this.at] !== BACKSLASH)) {
        throw failure("obj-bad-line", { line: this.lineNumber() });
      }
      // A negative index counts back from the last point so far.
      const point = index < 0 ? this.points.length / 3 + index : index - 1;
      if (point < 0) throw this.badIndex(index);
      if (index > this.highest.index) Object.assign(this.highest, { index, at: this.at });
      checkLimit("indices", corners.push(point));
    }
    this.budget.spend("unpackedBytes", (corners.length - first + 1) * 24);
    if (this.part?.mode !== mode) this.part = this.findPart(mode);
    this.part.faces.push(this.starts.length - 1);
    this.part.hasUvs ||= hasUvs;
    this.starts.push(corners.length);
    this.smoothingGroups.push(this.smoothing);
  }

  private findPart(mode: PrimitiveMode): Part {
    const { object, group: name, material } = this;
    this.budget.spend("unpackedBytes", object.length + name.length + material.length);
    const [groupKey, partKey] = [`${object}\n${name}`, `${mode}\n${material}`];
    const group = this.groups.get(groupKey) ?? { object, name, parts: new Map<string, Part>() };
    checkLimit("nodes", this.groups.set(groupKey, group).size);
    const part = group.parts.get(partKey) ?? { mode, material, faces: [], hasUvs: false };
    checkLimit("primitives", group.parts.set(partKey, part).size);
    return part;
  }
}
