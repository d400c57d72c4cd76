import { attachKeeping, detach } from "../../../../src/world/actor/moves.ts";
import { failure } from "../../../../src/world/problems.ts";
import { choice, menuOf, text } from "../../../shared/block.ts";
import { findActor, findModel } from "../../arguments/find.ts";
import { findNodeOrSelf, OTHER } from "../../arguments/scene-arguments.ts";
import { Clones } from "../../clones.ts";
import { nameReporter } from "../assets/names.ts";
import { block, NAME, type Rig3DSection } from "../declare.ts";

const PREFAB = text("enemy");

const keepMenu = menuOf("keep", {
  size: { en: "size", zh: "大小" },
  place: { en: "place and size", zh: "位置和大小" },
});

export const actors: Rig3DSection = {
  label: { en: "Actors", zh: "演员" },
  features: [Clones],
  blocks: [
    block({
      opcode: "createActor",
      type: "command",
      text: { en: "create actor [NAME] from model [MODEL]", zh: "用模型 [MODEL] 创建演员 [NAME]" },
      help: {
        en: "Makes one more actor of a model, in place of any actor of that name.",
        zh: "用模型再创建一个演员；如果已有同名的演员，就替换它。",
      },
      args: { NAME: OTHER, MODEL: NAME },
      run(engine, { NAME, MODEL }, target) {
        const resource = findModel(engine, MODEL, target);
        engine.scene.createActor(engine.sprites.resolve(NAME, target), resource);
      },
    }),
    block({
      opcode: "createEmptyActor",
      type: "command",
      text: { en: "create empty actor [NAME]", zh: "创建空演员 [NAME]" },
      help: {
        en: "Makes an actor with nothing to draw, to use as a group, a pivot or a target.",
        zh: "创建一个看不见的演员，可以当作分组、转轴或目标。",
      },
      args: { NAME: text("group") },
      run(engine, { NAME }, target) {
        engine.scene.createActor(engine.sprites.resolve(NAME, target), null);
      },
    }),
    block({
      opcode: "copyActor",
      type: "command",
      text: { en: "create actor [NAME] as a copy of [OTHER]", zh: "复制 [OTHER]，创建演员 [NAME]" },
      help: {
        en: "Copies an actor with its place, its animation and all that is attached to it.",
        zh: "复制一个演员，连同它的位置、动画和附加在它上面的一切。",
      },
      args: { NAME: OTHER, OTHER: NAME },
      run(engine, { NAME, OTHER }, target) {
        engine.scene.copyActor(
          findActor(engine, OTHER, target),
          engine.sprites.resolve(NAME, target),
        );
      },
    }),
    block({
      opcode: "savePrefab",
      type: "command",
      text: { en: "save [NAME] as prefab [PREFAB]", zh: "把 [NAME] 保存为预制体 [PREFAB]" },
      help: {
        en: "Keeps a copy of an actor and its attachments, to make actors from later.",
        zh: "保存演员及其附加物的一份副本，以后可以用它创建演员。",
      },
      args: { NAME, PREFAB },
      run(engine, { NAME, PREFAB }, target) {
        engine.scene.prefabs.save(PREFAB, findActor(engine, NAME, target));
      },
    }),
    block({
      opcode: "createFromPrefab",
      type: "command",
      text: {
        en: "create actor [NAME] from prefab [PREFAB]",
        zh: "用预制体 [PREFAB] 创建演员 [NAME]",
      },
      help: {
        en: "Makes an actor, with its attachments, from a prefab.",
        zh: "用预制体创建一个演员，连同它的附加物。",
      },
      args: { NAME: OTHER, PREFAB },
      run({ scene, sprites }, { NAME, PREFAB: name }, target) {
        const { roots } = scene.prefabs;
        if (roots.size === 0) throw failure("no-prefabs", { name });
        if (!roots.has(name)) throw failure("no-such-prefab", { name, names: [...roots.keys()] });
        scene.copyActor(roots.get(name)!, sprites.resolve(NAME, target));
      },
    }),
    nameReporter(
      {
        opcode: "prefabName",
        text: { en: "prefab [CHOICE]", zh: "预制体 [CHOICE]" },
        help: {
          en: "Offers the names of the saved prefabs.",
          zh: "列出已保存的预制体的名称，供你选择。",
        },
      },
      ({ scene }) => scene.prefabs.roots.keys(),
    ),
    block({
      opcode: "attach",
      type: "command",
      text: {
        en: "attach [NAME] to [PARENT] at node [NODE]",
        zh: "把 [NAME] 附加到 [PARENT] 的节点 [NODE]",
      },
      help: {
        en: "Fixes an actor to a node of another, so that its position, angles and size count from that node.",
        zh: "把演员固定到另一个演员的节点上，它的位置、角度和大小从此都以这个节点为准。",
      },
      args: { NAME: OTHER, PARENT: NAME, NODE: text() },
      run(engine, { NAME, PARENT, NODE }, target) {
        const actor = findActor(engine, NAME, target);
        const parent = findActor(engine, PARENT, target);
        engine.scene.attach(actor, parent, findNodeOrSelf(parent, NODE));
      },
    }),
    block({
      opcode: "attachKeeping",
      type: "command",
      text: {
        en: "attach [NAME] to [PARENT] at node [NODE] keeping its [KEEP]",
        zh: "把 [NAME] 附加到 [PARENT] 的节点 [NODE]，保持 [KEEP]",
      },
      help: {
        en: "Attaches an actor without changing how large it looks, or without moving it at all.",
        zh: "附加一个演员，同时保持它看起来的大小，或让它完全不动。",
      },
      args: { NAME: OTHER, PARENT: NAME, NODE: text(), KEEP: choice(keepMenu) },
      run(engine, { NAME, PARENT, NODE, KEEP }, target) {
        const actor = findActor(engine, NAME, target);
        const parent = findActor(engine, PARENT, target);
        attachKeeping(engine.scene, actor, parent, findNodeOrSelf(parent, NODE), KEEP);
      },
    }),
    block({
      opcode: "detach",
      type: "command",
      text: { en: "detach [NAME]", zh: "分离 [NAME]" },
      help: {
        en: "Frees an actor from its parent, and leaves it where it is.",
        zh: "让演员脱离父演员，并留在原处。",
      },
      args: { NAME: OTHER },
      run: (engine, { NAME }, target) => detach(findActor(engine, NAME, target)),
    }),
    block({
      opcode: "deleteActor",
      type: "command",
      text: { en: "delete actor [NAME]", zh: "删除演员 [NAME]" },
      help: {
        en: "Deletes an actor and what is attached to it.",
        zh: "删除一个演员，以及附加在它上面的东西。",
      },
      args: { NAME: OTHER },
      run: (engine, { NAME }, target) => engine.scene.deleteActor(findActor(engine, NAME, target)),
    }),
    block({
      opcode: "actorCount",
      type: "reporter",
      text: { en: "number of actors", zh: "演员数量" },
      help: { en: "How many actors there are.", zh: "现在一共有多少个演员。" },
      run: ({ scene }) => scene.actors.size,
    }),
  ],
};
