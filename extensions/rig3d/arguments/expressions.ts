import { findExpressions, hasBinds } from "../../../src/animation/expression-names.ts";
import { faceOf } from "../../../src/animation/face.ts";
import { memoize } from "../../../src/core/memoize.ts";
import { NameIndex } from "../../../src/core/names.ts";
import type { Model } from "../../../src/model/model.ts";
import type { ModelActor } from "../../../src/world/actor/actor.ts";
import { text } from "../../shared/block.ts";
import { inModels, namesOf } from "./model-parts.ts";
import type { NameInput } from "./name-input.ts";
import { failure } from "./problems.ts";

/** Those that show something. */
export const expressionNamesOf = (model: Model): string[] =>
  namesOf(findExpressions(model).filter(hasBinds));

const indexOf = memoize((model: Model) => new NameIndex(expressionNamesOf(model)));

/** The error for an expression that an actor lacks. */
export function missingExpression({ name, resource }: ModelActor, expression: string): Error {
  const { names } = indexOf(resource.model);
  if (names.length === 0) return failure("no-morphs", { name });
  return failure("no-such-expression", { name, expression, names });
}

/** Gives a position in the face's expressions. */
export const expressionInput = (of: string): NameInput<number, ModelActor> => ({
  ...text("1"),
  takes: "expression",
  of,
  resolve(_scope, expression, _target, actor) {
    const { model } = actor.resource;
    const face = faceOf(model);
    // One that shows nothing may still override others.
    const named = face.find(expression);
    if (named >= 0) return named;
    const index = indexOf(model);
    const position = index.find(expression);
    if (position < 0) throw missingExpression(actor, expression);
    return face.find(index.names[position]);
  },
  suggestions: inModels(({ model }) => expressionNamesOf(model)),
});
