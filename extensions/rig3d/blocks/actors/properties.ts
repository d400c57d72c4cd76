import { choice, menuOf, number } from "../../../shared/block.ts";
import { block, NAME, type Rig3DSection } from "../declare.ts";
import { READABLE_PROPERTIES, WRITABLE_PROPERTIES } from "./actor-properties.ts";

const PROPERTY = choice(menuOf("actorSetting", WRITABLE_PROPERTIES), "y");

export const properties: Rig3DSection = {
  blocks: [
    block({
      opcode: "setActorProperty",
      type: "command",
      text: {
        en: "set [PROPERTY] of actor [NAME] to [VALUE]",
        zh: "把演员 [NAME] 的 [PROPERTY] 设为 [VALUE]",
      },
      help: {
        en: "Sets one number of an actor's position, angles, size or opacity.",
        zh: "设置演员的位置、角度、大小或不透明度中的一个数。",
      },
      args: { PROPERTY, NAME, VALUE: number() },
      run(_, { PROPERTY, NAME: actor, VALUE }) {
        WRITABLE_PROPERTIES[PROPERTY].set(actor, VALUE);
      },
    }),
    block({
      opcode: "changeActorProperty",
      type: "command",
      text: {
        en: "change [PROPERTY] of actor [NAME] by [VALUE]",
        zh: "把演员 [NAME] 的 [PROPERTY] 增加 [VALUE]",
      },
      help: {
        en: "Adds to one number of an actor's position, angles, size or opacity.",
        zh: "增加演员的位置、角度、大小或不透明度中的一个数。",
      },
      args: { PROPERTY, NAME, VALUE: number(0.1) },
      run(_, { PROPERTY, NAME: actor, VALUE }) {
        const property = WRITABLE_PROPERTIES[PROPERTY];
        property.set(actor, Number(property.get(actor)) + VALUE);
      },
    }),
    block({
      opcode: "actorProperty",
      type: "reporter",
      text: { en: "[PROPERTY] of actor [NAME]", zh: "演员 [NAME] 的 [PROPERTY]" },
      help: { en: "One fact about an actor.", zh: "演员的一项信息。" },
      args: { PROPERTY: choice(menuOf("actorProperty", READABLE_PROPERTIES)), NAME },
      miss: 0,
      run: (_, { PROPERTY, NAME: actor }) => READABLE_PROPERTIES[PROPERTY].get(actor),
    }),
  ],
};
