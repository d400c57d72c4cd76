import { afterAll } from "vitest";
import { closePages } from "../../tools/harness/browser.ts";

afterAll(closePages);
