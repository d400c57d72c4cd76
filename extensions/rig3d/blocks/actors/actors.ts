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
      args: { NAME: text("group") },
      run(engine, { NAME }, target) {
        engine.scene.createActor(engine.sprites.resolve(NAME, target), null);
      },
    }),
    block({
      opcode: "copyActor",
      type: "command",
      text: { en: "create actor [NAME] as a copy of [OTHER]", zh: "复制 [OTHER]，创建演员 [NAME]" },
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
      args: { NAME: OTHER, PREFAB },
      run({ scene, sprites }, { NAME, PREFAB: name }, target) {
        const { roots } = scene.prefabs;
        if (roots.size === 0) throw failure("no-prefabs", { name });
        if (!roots.has(name)) throw failure("no-such-prefab", { name, names: [...roots.keys()] });
        scene.copyActor(roots.get(name)!, sprites.resolve(NAME, target));
      },
    }),
    nameReporter("prefabName", { en: "prefab [CHOICE]", zh: "预制体 [CHOICE]" }, ({ scene }) =>
      scene.prefabs.roots.keys(),
    ),
    block({
      opcode: "attach",
      type: "command",
      text: {
        en: "attach [NAME] to [PARENT] at node [NODE]",
        zh: "把 [NAME] 附加到 [PARENT] 的节点 [NODE]",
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
      args: { NAME: OTHER },
      run: (engine, { NAME }, target) => detach(findActor(engine, NAME, target)),
    }),
    block({
      opcode: "deleteActor",
      type: "command",
      text: { en: "delete actor [NAME]", zh: "删除演员 [NAME]" },
      args: { NAME: OTHER },
      run: (engine, { NAME }, target) => engine.scene.deleteActor(findActor(engine, NAME, target)),
    }),
    block({
      opcode: "actorCount",
      type: "reporter",
      text: { en: "number of actors", zh: "演员数量" },
      run: ({ scene }) => scene.actors.size,
    }),
  ],
};
