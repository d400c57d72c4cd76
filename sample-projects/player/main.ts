import {
  type Dropped,
  droppedFileTree,
  fileTreeOf,
} from "../../extensions/rig3d/editor/dialog/dropped.ts";
import { byId, reasonOf, showStatus } from "./dom.ts";
import { mainFileOf, withSideFiles } from "./dropped-files.ts";
import { Player } from "./player.ts";
import type { ListedSample, Site } from "./site.ts";
import { fillWords, listExtensions, showPlace, viewerAddress } from "./surround.ts";
import { Viewer } from "./viewer.ts";
import { say, WORDS } from "./words.ts";

declare const SITE: Site;

class Page {
  private readonly player = new Player(byId("stage"));
  private viewer: Viewer | undefined;
  private queue = Promise.resolve();

  constructor() {
    const press = (id: string, action: () => unknown): void =>
      byId(id).addEventListener("click", () => {
        // The VM hears keys only while nothing has the focus.
        byId(id).blur();
        action();
      });
    press("flag", () => {
      this.player.greenFlag();
      return this.viewer?.resume();
    });
    press("stop", () => this.player.stop());
    press("full-screen", () => byId("stage").requestFullscreen());
    this.listenForFiles();
  }

  /** Opens one thing at a time, and says how it is going. */
  private opening(name: string, open: () => Promise<void>): void {
    this.queue = this.queue.then(async () => {
      showStatus(say(WORDS.loading, { name }));
      try {
        await open();
        showStatus();
      } catch (error) {
        showStatus(say(WORDS.failed, { name, reason: reasonOf(error) }), "error");
      }
    });
  }

  openSample(sample: ListedSample): void {
    showPlace(SITE, sample);
    this.opening(say(sample.title), () =>
      this.player.open(`samples/${sample.name}.sb3`).catch((error: unknown) => {
        throw sample.usesGallery ? new Error(say(WORDS.needsGallery)) : error;
      }),
    );
  }

  openModel(name: string, read: () => Promise<Blob>): void {
    this.opening(name, async () => {
      if (!this.viewer) {
        history.replaceState(null, "", viewerAddress());
        showPlace(SITE);
        const viewer = new Viewer(this.player);
        await viewer.open();
        this.viewer = viewer;
      }
      await this.viewer.show(name, await read());
    });
  }

  private openFiles(files: Dropped): void {
    const main = mainFileOf(files, SITE.modelEndings);
    if (main) this.openModel(main.name, () => withSideFiles(main, files));
  }

  private listenForFiles(): void {
    const picker = byId<HTMLInputElement>("picker");
    byId("choose").onclick = (): void => picker.click();
    picker.onchange = (): void => {
      this.openFiles(fileTreeOf(picker.files!));
      // Choosing the same file again, after a new export, must count as a change.
      picker.value = "";
    };

    const cover = byId("drop-cover");
    addEventListener("dragover", (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      cover.hidden = false;
    });
    cover.addEventListener("dragleave", () => (cover.hidden = true));
    addEventListener("drop", async (event) => {
      event.preventDefault();
      cover.hidden = true;
      if (event.dataTransfer) this.openFiles(await droppedFileTree(event.dataTransfer));
    });
  }
}

fillWords();
listExtensions(SITE);
try {
  const page = new Page();
  const asked = new URLSearchParams(location.search);
  if (asked.has("viewer")) {
    page.openModel("hero.glb", async () => (await fetch("models/hero.glb")).blob());
  } else {
    const sample = SITE.samples.find(({ name }) => name === asked.get("sample"));
    page.openSample(sample ?? SITE.samples[0]);
  }
} catch (error) {
  showStatus(say(WORDS.noStage, { reason: reasonOf(error) }), "error");
}
