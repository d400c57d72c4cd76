import { expect, test } from "vitest";
import { decodeBase64 } from "../../../src/core/base64.ts";

test.for([
  ["QQ==", "A"],
  ["QQ=", "A"],
  ["QQ", "A"],
  ["QR==", "A"],
  ["QUJD====", "ABC"],
  ["QUJDR", "ABC"],
  ["QUJDRE", "ABCD"],
  ["QUJDREV", "ABCDE"],
])("base64 that stops at %s gives its whole bytes", ([text, bytes]) => {
  expect(decodeBase64(text)).toEqual(new TextEncoder().encode(bytes));
});
