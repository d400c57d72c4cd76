import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { textInputs } from "../../../../extensions/turbowarp/editor/text-inputs.ts";

let blockly, flyout, shown, inputs, steps;
const errors = { record: vi.fn() };

/** A block with one text input, CLIP. Gives that input's field. */
function addBlock(type: string, text: string) {
  const field = Object.assign(new blockly.FieldTextInput(), { text });
  const shadow = { type: "text", getField: () => field, getParent: () => block };
  const block = { type, inputList: [{ name: "CLIP" }], getInputTargetBlock: () => shadow };
  field.sourceBlock_ = shadow;
  shown.push(block);
  return field;
}

beforeEach(async () => {
  [shown, steps] = [[], []];
  class FieldTextInput {
    static htmlInput_ = { value: "" };
    setValue(text) {
      this.text = text;
    }
    showEditor_() {
      blockly.WidgetDiv.dispose_ = () => this.setValue(FieldTextInput.htmlInput_.value);
    }
  }
  class VerticalFlyout {
    getWorkspace = () => ({ getTopBlocks: () => shown });
    layout_() {
      steps.push("layout");
    }
  }
  flyout = new VerticalFlyout();
  blockly = {
    FieldTextInput,
    VerticalFlyout,
    Field: { prototype: { sourceBlock_: null } },
    Events: { setGroup: () => steps.push("group") },
    WidgetDiv: { dispose_: null },
    hideChaff: () => blockly.WidgetDiv.dispose_(),
    Workspace: {
      WorkspaceDB_: {
        makeABlock: { options: {}, getFlyout: () => null },
        scripts: { options: { hasCategories: true }, getFlyout: () => flyout },
      },
    },
  };
  vi.stubGlobal("Scratch", { vm: {}, gui: { getBlockly: async () => blockly } });
  inputs = await textInputs(errors);
});

afterEach(() => {
  vi.unstubAllGlobals();
  errors.record.mockClear();
});

test("a pick is saved by the editor itself, in one group with what was typed", () => {
  let edit;
  inputs.onEdit((begun) =>
    begun.opcode === "ours" ? ((edit = begun), () => steps.push("end")) : undefined,
  );
  addBlock("theirs", "hello").showEditor_();
  expect(steps).toEqual([]);
  const field = addBlock("ours", "Idle");
  field.showEditor_();
  edit.finish("Walk");
  expect([edit.input, field.text, steps]).toEqual(["CLIP", "Walk", ["group", "end"]]);
});

test("a listener that throws costs only the list", () => {
  inputs.onEdit(() => {
    throw new Error("broken");
  });
  const field = addBlock("ours", "Idle");
  field.showEditor_();
  blockly.FieldTextInput.htmlInput_.value = "typed";
  blockly.hideChaff();
  expect([field.text, errors.record.mock.calls.length]).toEqual(["typed", 1]);
});

test("the palette gets each new default, and keeps the user's text until then", () => {
  let clip = "Idle";
  const renew = inputs.fillPalette((opcode) => (opcode === "ours" ? clip : undefined));
  const fields = [addBlock("ours", "1"), addBlock("theirs", "hello")];
  const texts = () => fields.map(({ text }) => text);
  renew();
  expect(texts()).toEqual(["Idle", "hello"]);
  fields[0].setValue("Walk");
  fields.push(addBlock("ours", "1"));
  flyout.layout_();
  expect([texts(), steps]).toEqual([["Walk", "hello", "Idle"], ["layout"]]);
  clip = "Run";
  renew();
  expect(texts()).toEqual(["Run", "hello", "Run"]);
});
