import { isStockName } from "../../../../src/assets/import/clip-names.ts";
import type { Edit } from "../../../../src/assets/patch/schema.ts";
import { append, lastOf } from "../../../../src/assets/store/patch-writing.ts";
import { modelFiles, type Store, withoutExtension } from "../../../../src/assets/store/store.ts";
import type { Clip, Model } from "../../../../src/model/model.ts";
import { translate } from "../../../shared/translate.ts";
import { BonePanel } from "./bone-panel.ts";
import {
  bound,
  form,
  hint,
  inSeconds,
  labelled,
  nameField,
  numberInput,
  select,
  shortNumber,
} from "./controls.ts";
import { itemRow, MAX_ROWS, type Subject } from "./panels.ts";
import type { Preview } from "./preview.ts";
import { type Child, h } from "./view.ts";
import { words } from "./words.ts";

interface Lender {
  readonly name: string;
  /** The store that its clips were read from. */
  readonly store: Store;
  model?: Model;
}

/** The tab for a model's animations. Cuts and markers go to the clip that the preview shows. */
export class ClipPanel {
  private lender: Lender | undefined;
  private readonly bonePanel = new BonePanel(() => this.changed());

  constructor(
    private readonly preview: Preview,
    private readonly changed: () => void,
  ) {}

  content(subject: Subject): Child[] {
    const { clip } = this.preview;
    const add = (edit: Edit): void => subject.library.edit(append(edit));
    const rows = subject.model.clips.slice(0, MAX_ROWS).map((each) =>
      itemRow(subject, "clip", each.name, !!each.hidden, inSeconds(each.end - each.start), () => {
        this.preview.play(each);
        this.changed();
      }),
    );
    return [
      rows.length > 0 ? h("ul.items", {}, ...rows) : hint(words.noClips),
      ...(clip ? [...this.cutting(clip, add), ...this.marking(clip, add)] : []),
      h("h2", {}, translate(words.borrowTitle)),
      this.borrowing(subject, add),
      ...this.bonePanel.content(subject, this.lender?.name, this.lender?.model),
    ];
  }

  private cutting({ name: clip, start, end }: Clip, add: (edit: Edit) => void): Child[] {
    const time = (name: string, usual: number): Child =>
      numberInput({ name, min: 0, placeholder: shortNumber(usual) });
    return [
      h("h2", {}, translate(words.cutTitle, { clip })),
      form(
        words.cut,
        ({ name, from, to }) =>
          add({ op: "cut", clip, name, from: Number(from || start), to: Number(to || end) }),
        nameField(),
        labelled(words.from, time("from", start)),
        labelled(words.to, time("to", end)),
      ),
    ];
  }

  private marking({ name: clip, markers }: Clip, add: (edit: Edit) => void): Child[] {
    const placeholder = translate(words.whereStopped);
    const listed = markers.map(({ name, time }) => `${name} (${inSeconds(time)})`).join(", ");
    return [
      h("h2", {}, translate(words.markersTitle, { clip })),
      listed !== "" && h("p", {}, listed),
      form(
        words.addMarker,
        ({ name, time }) =>
          add({ op: "marker", clip, name, time: Number(time || this.preview.time.toFixed(2)) }),
        nameField(),
        labelled(words.at, numberInput({ name: "time", min: 0, placeholder })),
      ),
    ];
  }

  private borrowing({ library, edits }: Subject, add: (edit: Edit) => void): Child {
    const { store } = library;
    const names = modelFiles(store)
      .map(({ name }) => name)
      .filter((name) => name !== library.selected);
    if (names.length === 0) {
      this.lender = undefined;
      return hint(words.borrowHint);
    }
    const choose = (name: string, model?: Model): Lender => {
      const lender = (this.lender = { name, store, model } as Lender);
      const list = (found?: Model): void => {
        lender.model = found;
        this.changed();
      };
      // A lender that does not load lists no clips, and borrowing from it says so.
      library.lenderOf(name).then(list, () => list());
      return lender;
    };
    let { lender } = this;
    if (!lender || !names.includes(lender.name))
      lender = choose(names.find((name) => name === lastOf(edits, "borrow")?.file) ?? names[0]);
    else if (lender.store !== store) lender = choose(lender.name, lender.model);
    const { name: file, model } = lender;
    const clips = model?.clips.map(({ name }) => name) ?? [];
    // Every Mixamo download calls its clip "mixamo.com", so there the file's name says more.
    const usualName = clips.length === 1 && isStockName(clips[0]) ? withoutExtension(file) : "";
    return form(
      words.borrow,
      ({ clip, name }) =>
        add({ op: "borrow", file, clip: clip || undefined, name: name || usualName || undefined }),
      labelled(words.lender, select(names, bound(file, choose))),
      labelled(words.clip, select([["", words.allClips], ...clips], { name: "clip", key: file })),
      labelled(words.newName, h("input", { name: "name", placeholder: usualName })),
    );
  }
}
