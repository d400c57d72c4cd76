import { SIMPLE3D_URL } from "../../tools/sb3/simple3d-blocks.ts";
import { adding, sizes } from "./own-costs.ts";
import type { Plan } from "./plan.ts";
import { suites } from "./suites.ts";

const form = document.querySelector("form")!;
const log = document.querySelector("pre")!;
const input = (name: string): HTMLInputElement => form.elements.namedItem(name) as HTMLInputElement;

function planFromForm(): Plan {
  const chosen = [...input("models").files!].map((file) => ({
    name: file.name,
    url: URL.createObjectURL(file),
  }));
  const own = ["hero", "goblin"].map((name) => ({
    name,
    url: new URL(`../models/${name}.glb`, location.href).href,
  }));
  return {
    characters: chosen.length > 0 ? chosen : own,
    stubDraws: input("stub").checked,
    simple3DUrl: input("simple3d").checked ? SIMPLE3D_URL : undefined,
  };
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const plan = planFromForm();
  form.inert = true;
  log.textContent = "";
  for (const [name, suite] of Object.entries(suites)) {
    log.append(await suite(plan).catch((error: unknown) => `"${name}" failed: ${error}\n`), "\n");
  }
  form.inert = false;
});

// For bench/run.ts.
Object.assign(window, { suites: { ...suites, sizes, adding } });
