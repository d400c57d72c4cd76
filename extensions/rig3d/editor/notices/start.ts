import {
  goToBlock,
  isInProject,
  layOverStage,
  placeOf,
} from "../../../turbowarp/editor/block-places.ts";
import { connectScriptView, isEditorShown } from "../../../turbowarp/editor/script-view.ts";
import type { Engine } from "../../engine.ts";
import { adviseOnAnimationFiles } from "./animation-advice.ts";
import { NoticeList } from "./notice-list.ts";
import { NoticePanel } from "./notice-panel.ts";

/** Shows the extension's errors over the stage, while the user is in the editor. */
export function startNotices(engine: Engine): void {
  const { errors, runtime, onReset } = engine;
  let update = (): void => {};
  const list = new NoticeList(() => update());
  errors.onRecorded.add(({ problem, thread }) =>
    list.add({ problem, thread, place: placeOf(thread) }),
  );
  adviseOnAnimationFiles(engine, (problem) => list.add({ problem }));
  runtime.on("PROJECT_START", () => list.clear());
  onReset.add(() => list.reset());

  void connectScriptView().then(() => {
    const panel = new NoticePanel({
      describe: ({ problem }) => errors.describe(problem),
      revealer: ({ place }) => (place && isInProject(place) ? () => goToBlock(place) : undefined),
      dismiss: () => list.dismiss(),
    });
    layOverStage(panel.element);
    update = (): void => panel.show(isEditorShown() ? list.notices : []);
    Scratch.vm.on("LOCALE_CHANGED", update);
    // The stage is made anew, and measured, when the user enters or leaves the editor.
    new ResizeObserver(update).observe(panel.element);
  });
}
