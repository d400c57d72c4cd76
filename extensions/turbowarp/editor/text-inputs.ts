// The text inputs of blocks, as the editor's Blockly shows them.
import { isSupported } from "../feature-check.ts";
import { type ErrorRecorder, guarded } from "../life-cycle.ts";
import { NAME_LISTS, PALETTE_DEFAULTS } from "./features.ts";
import { scriptWorkspaceOf, type Workspaces } from "./workspaces.ts";

interface Field {
  readonly sourceBlock_: Block | null;
  getValue(): string;
  setValue(text: string): void;
  showEditor_(...options: unknown[]): void;
}

interface Block {
  readonly type: string;
  readonly inputList: readonly { readonly name: string; readonly fieldRow: readonly Field[] }[];
  getParent(): Block | null;
  getInputTargetBlock(input: string): Block | null;
  getField(name: string): Field | null;
  isShadow(): boolean;
}

interface Flyout {
  getWorkspace(): { getTopBlocks(ordered: boolean): Block[] };
  layout_(...contents: unknown[]): void;
}

interface Blockly extends Workspaces<{ getFlyout(): Flyout | null }> {
  readonly Events: { setGroup(isOpen: boolean): void };
  readonly FieldTextInput: { prototype: Field; htmlInput_: HTMLInputElement };
  readonly VerticalFlyout: { prototype: Flyout };
  readonly WidgetDiv: { dispose_: (() => void) | null };
  hideChaff(): void;
}

/** A text input that the user has begun to edit. */
export interface TextEdit {
  readonly opcode: string;
  readonly input: string;
  readonly element: HTMLInputElement;
  /** The block in another of the block's inputs: a reporter, or a shadow that holds its text. */
  childAt(input: string): { opcode: string; shadow: boolean; text?: string } | undefined;
  /** Ends the edit with this text. */
  finish(text: string): void;
}

/** Gives what to do when the edit ends, or undefined to leave this input alone. */
type EditListener = (edit: TextEdit) => (() => void) | undefined;

/** Gives undefined to leave this input alone. */
type DefaultText = (opcode: string, input: string) => string | undefined;

export interface TextInputs {
  onEdit(listener: EditListener): void;
  /** Keeps the palette's texts at their defaults. Call the result when those have changed. */
  fillPalette(defaultText: DefaultText): () => void;
}

function editOf(blockly: Blockly, field: Field): TextEdit | undefined {
  const shadow = field.sourceBlock_;
  const block = shadow?.type === "text" && shadow.getParent();
  if (!block) return undefined;
  const input = block.inputList.find(({ name }) => block.getInputTargetBlock(name) === shadow);
  if (!input) return undefined;
  const element = blockly.FieldTextInput.htmlInput_;
  return {
    opcode: block.type,
    input: input.name,
    element,
    childAt(name) {
      const child = block.getInputTargetBlock(name);
      if (!child) return undefined;
      // Only the last field can be the value: an icon or a label may come before it.
      const last = child.inputList.flatMap(({ fieldRow }) => fieldRow).pop();
      return { opcode: child.type, shadow: child.isShadow(), text: last?.getValue() };
    },
    finish(text) {
      element.value = text;
      blockly.hideChaff();
    },
  };
}

function onEdit(blockly: Blockly, errors: ErrorRecorder, listener: EditListener): void {
  if (!isSupported(NAME_LISTS, "blockly", blockly)) return;
  const begin = guarded(errors, (field: Field) => {
    const edit = editOf(blockly, field);
    const end = edit && listener(edit);
    if (!end) return;
    // What is typed to search is undone together with the pick. Blockly ends the group itself.
    blockly.Events.setGroup(true);
    const dispose = blockly.WidgetDiv.dispose_;
    blockly.WidgetDiv.dispose_ = () => {
      guarded(errors, end)();
      dispose?.();
    };
  });
  const { prototype } = blockly.FieldTextInput;
  const { showEditor_ } = prototype;
  prototype.showEditor_ = function (...options) {
    showEditor_.apply(this, options);
    begin(this);
  };
}

/**
 * The palette recycles its blocks, so a new default in `getInfo` would not show. Writing to the
 * fields also spares a rebuild, and keeps what the user has typed until its default changes.
 */
function fillPalette(
  blockly: Blockly,
  errors: ErrorRecorder,
  defaultText: DefaultText,
): () => void {
  if (!isSupported(PALETTE_DEFAULTS, "blockly", blockly)) return () => {};
  const written = new WeakMap<Field, string>();
  const fill = guarded(errors, (flyout: Flyout | null | undefined) => {
    for (const block of flyout?.getWorkspace().getTopBlocks(false) ?? []) {
      for (const { name } of block.inputList) {
        const text = defaultText(block.type, name);
        if (text === undefined) continue;
        const field = block.getInputTargetBlock(name)?.getField("TEXT");
        if (!field || written.get(field) === text) continue;
        written.set(field, text);
        field.setValue(text);
      }
    }
  });
  const { prototype } = blockly.VerticalFlyout;
  const { layout_ } = prototype;
  prototype.layout_ = function (...contents) {
    fill(this);
    layout_.apply(this, contents);
  };
  return () => fill(scriptWorkspaceOf(blockly)?.getFlyout());
}

/** Waits until the editor is shown. */
export async function textInputs(errors: ErrorRecorder): Promise<TextInputs> {
  const blockly = (await Scratch.gui!.getBlockly()) as Blockly;
  return {
    onEdit: (listener) => onEdit(blockly, errors, listener),
    fillPalette: (defaultText) => fillPalette(blockly, errors, defaultText),
  };
}

/** The sprite, or the stage, whose scripts the editor shows. */
export const editedSprite = (): VM.Target | undefined => Scratch.vm.editingTarget ?? undefined;
