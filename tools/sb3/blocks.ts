// One target's scripts to project.json's blocks.
import {
  type InputContent,
  type SavedBlock,
  ScriptWriter,
} from "../../src/assets/project/script-writer.ts";
import {
  isPhrase,
  type Line,
  type Operand,
  operandsOf,
  type Phrase,
  ScriptError,
  wordsOf,
} from "./lines.ts";
import {
  type Binding,
  chosenValue,
  keyOf,
  type Matcher,
  misfitOf,
  Mismatch,
  type NameTest,
} from "./matcher.ts";
import {
  mutation,
  type Procedure,
  procedureMutation,
  procedureOf,
  reporterOpcodeOf,
} from "./procedures.ts";
import type { Scope } from "./scope.ts";
import { type BlockShape, type Choices, PRIMITIVES, type Slot, TEXT } from "./vocabulary.ts";

export class BlockWriter extends ScriptWriter {
  readonly idOfLine = new Map<Line, string>();
  private readonly procedures = new Map<string, Procedure>();
  private current: Procedure | undefined;

  constructor(
    idPrefix: string,
    private readonly matcher: Matcher,
    private readonly scope: Scope,
    private readonly has: NameTest,
    private readonly scripts: readonly Line[][],
  ) {
    super(idPrefix);
    for (const [first] of scripts) {
      if (first.phrase.kind !== "define") continue;
      const key = keyOf(wordsOf(first.phrase));
      if (this.procedures.has(key)) throw new ScriptError(first, "This block is defined twice.");
      this.procedures.set(key, procedureOf(first, `${idPrefix}-input${this.procedures.size + 1}`));
    }
  }

  /** Makes the variables and lists that commands name, so that any script can read them. */
  declareData(lines: readonly Line[] = this.scripts.flat()): void {
    for (const { phrase, branches } of lines) {
      this.declareData(branches.flat());
      if (phrase.kind !== "command" || this.procedureFor(phrase)) continue;
      try {
        for (const { slot, operand } of this.matcher.match(phrase, this.has).bindings) {
          const { names } = slot as Choices;
          if (isPhrase(operand) || (names !== "variable" && names !== "list")) continue;
          this.scope.idOf(names, operand.value);
        }
      } catch (error) {
        // Writing reports it, in line order.
        if (!(error instanceof Mismatch)) throw error;
      }
    }
  }

  write(): void {
    for (const script of this.scripts) {
      const { phrase } = script[0];
      this.current = phrase.kind === "define" ? this.procedureFor(phrase) : undefined;
      this.stack(script, null);
    }
  }

  private procedureFor(phrase: Phrase): Procedure | undefined {
    return this.procedures.get(keyOf(wordsOf(phrase)));
  }

  private stack(lines: readonly Line[], parent: string | null): void {
    let previous: { id: string; shape: BlockShape } | undefined;
    for (const line of lines) {
      try {
        const above = previous?.id ?? parent;
        const written = this.statement(line, above);
        if (above && written.shape !== "command" && written.shape !== "cap") {
          throw new Mismatch("This block starts a script. Put an empty line before it.");
        }
        if (previous && previous.shape !== "command" && previous.shape !== "hat") {
          throw new Mismatch("Nothing can follow the block before this one.");
        }
        if (previous) this.blocks[previous.id].next = written.id;
        this.idOfLine.set(line, written.id);
        this.fillBranches(written.id, line);
        previous = written;
      } catch (error) {
        throw error instanceof Mismatch ? new ScriptError(line, error.message) : error;
      }
    }
  }

  private fillBranches(id: string, { branches }: Line): void {
    const block = this.blocks[id];
    if (branches.length === 2 && block.opcode === "control_if") block.opcode = "control_if_else";
    else if (branches.length > 1) throw new Mismatch('This block has an "else" too many.');
    for (const [at, branch] of branches.entries()) {
      this.stack(branch, id);
      this.setBranch(id, at, this.idOfLine.get(branch[0]));
    }
  }

  private statement({ phrase }: Line, parent: string | null): { id: string; shape: BlockShape } {
    const procedure = this.procedureFor(phrase);
    if (phrase.kind === "define") return { id: this.definition(procedure), shape: "hat" };
    if (phrase.kind === "command" && procedure) {
      return { id: this.call(procedure, operandsOf(phrase), parent), shape: "command" };
    }
    const written = this.known(phrase, parent);
    const block = this.blocks[written.id];
    if (block.opcode !== "control_stop") return written;
    const continues = block.fields.STOP_OPTION[0].startsWith("other");
    block.mutation = mutation({ hasnext: String(continues) });
    return { id: written.id, shape: continues ? "command" : "cap" };
  }

  private definition(procedure: Procedure | undefined): string {
    const id = this.add("procedures_definition", null);
    // A definition inside a script is not a procedure, and is refused as a misplaced hat.
    if (!procedure) return id;
    const more = { shadow: true, mutation: procedureMutation(procedure, true) };
    const prototype = this.add("procedures_prototype", id, more);
    this.setInput(id, "custom_block", prototype);
    for (const parameter of procedure.parameters) {
      const reporter = this.add(reporterOpcodeOf(parameter), prototype, {
        shadow: true,
        fields: { VALUE: [parameter.name, null] },
      });
      this.setInput(prototype, parameter.id, reporter);
    }
    return id;
  }

  private call(procedure: Procedure, operands: Operand[], parent: string | null): string {
    const id = this.add("procedures_call", parent, {
      mutation: procedureMutation(procedure, false),
    });
    for (const [at, parameter] of procedure.parameters.entries()) {
      const slot: Slot = parameter.isBoolean ? { kind: "boolean" } : TEXT;
      const binding = { id: parameter.id, slot, operand: operands[at] };
      const misfit = misfitOf({ ...binding, id: `"${parameter.name}"` }, this.has);
      if (misfit) throw new Mismatch(misfit);
      this.bind(id, binding);
    }
    return id;
  }

  private known(phrase: Phrase, parent: string | null): { id: string; shape: BlockShape } {
    const { spec, bindings } = this.matcher.match(phrase, this.has);
    const id = this.add(spec.opcode, parent);
    for (const binding of bindings) this.bind(id, binding);
    return { id, shape: spec.shape };
  }

  private reporter(phrase: Phrase, parent: string): InputContent {
    const name = wordsOf(phrase);
    const parameter = this.current?.parameters.find((each) => each.name === name);
    if (parameter) {
      return this.add(reporterOpcodeOf(parameter), parent, { fields: { VALUE: [name, null] } });
    }
    for (const kind of ["variable", "list"] as const) {
      const datum = phrase.kind === "reporter" && this.scope.find(kind, name);
      if (datum) return [PRIMITIVES[kind], name, datum.id];
    }
    return this.known(phrase, parent).id;
  }

  private bind(blockId: string, { id, slot, operand }: Binding): void {
    const written = isPhrase(operand) ? undefined : operand.value;
    if (slot.kind === "field") {
      this.blocks[blockId].fields[id] = this.choice(slot, written!, blockId);
      return;
    }
    const shadow = this.shadow(blockId, id, slot, written);
    const cover = isPhrase(operand) ? this.reporter(operand, blockId) : undefined;
    this.setInput(blockId, id, shadow, cover);
  }

  private choice(choices: Choices, text: string, blockId: string): [string, string | null] {
    const value = chosenValue(choices, text, this.has)!;
    const { names } = choices;
    if (names !== "variable" && names !== "list" && names !== "broadcast") return [value, null];
    const id = this.scope.idOf(names, value);
    // An extension's dropdown holds the name alone.
    return [value, /^(data|event)_/.test(this.blocks[blockId].opcode) ? id : null];
  }

  /** What the slot shows, or would show if its reporter were taken out. */
  private shadow(
    blockId: string,
    id: string,
    slot: Slot,
    written?: string,
  ): InputContent | undefined {
    if (slot.kind === "menu") {
      const [first = ""] = slot.items?.values() ?? [];
      const value = written === undefined ? first : this.choice(slot, written, blockId)[0];
      const fields: SavedBlock["fields"] = { [slot.field ?? id]: [value, null] };
      return this.add(slot.opcode, blockId, { shadow: true, fields });
    }
    if (slot.kind !== "literal") return undefined;
    if (slot.code !== PRIMITIVES.broadcast) return [slot.code, written ?? slot.fallback];
    const name = written ?? "message1";
    return [slot.code, name, this.scope.idOf("broadcast", name)];
  }
}
