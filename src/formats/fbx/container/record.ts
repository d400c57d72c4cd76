// An FBX file is a tree of records. The binary and the ASCII form hold the same tree.

export type Numbers = Float64Array | Float32Array | Int32Array;

/** A list of numbers, which stays packed until it is read. Most lists of a file never are. */
export interface FbxArray {
  /** Lists that the file repeats may be one array, so nobody writes into the result. */
  read(): Numbers;
}

/** A whole number that a double cannot hold is its digits. Only ids are that large. */
export type FbxValue = number | string | Uint8Array | FbxArray;

export interface FbxRecord {
  readonly name: string;
  readonly values: FbxValue[];
  readonly children: FbxRecord[];
}

/** What one record and one of its values take in memory, for the budget. */
export const RECORD_BYTES = 160;
export const VALUE_BYTES = 24;

export function childOf(record: FbxRecord | undefined, name: string): FbxRecord | undefined {
  if (record) for (const child of record.children) if (child.name === name) return child;
  return undefined;
}

export const childrenOf = (record: FbxRecord | undefined, name: string): FbxRecord[] =>
  record?.children.filter((child) => child.name === name) ?? [];

export const asText = (value: FbxValue | undefined): string =>
  typeof value === "string" ? value : "";

export const textOf = (record: FbxRecord | undefined, name: string): string =>
  asText(childOf(record, name)?.values[0]);

export function numberOf(record: FbxRecord | undefined, name: string): number | undefined {
  const value = childOf(record, name)?.values[0];
  return typeof value === "number" ? value : undefined;
}

const NO_NUMBERS = new Float64Array(0);

/** Empty if there is no such list. */
export function numbersOf(record: FbxRecord, name: string): Numbers {
  const value = childOf(record, name)?.values[0];
  return typeof value === "object" && "read" in value ? value.read() : NO_NUMBERS;
}

export function integersOf(record: FbxRecord, name: string): Int32Array {
  const numbers = numbersOf(record, name);
  return numbers instanceof Int32Array ? numbers : new Int32Array(numbers);
}
