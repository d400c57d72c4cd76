import { afterAll } from "vitest";
import { closeBrowser } from "../../tools/harness/browser.ts";

afterAll(closeBrowser);
