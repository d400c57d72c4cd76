import { NameIndex } from "../../../../src/core/names.ts";
import type { ModelResource } from "../../../../src/world/model-resource.ts";
import { choice, color, menuOf, number, text } from "../../../shared/block.ts";
import { findModel, findModelActor } from "../../arguments/find.ts";
import { Pictures } from "../../assets/pictures.ts";
import type { Engine } from "../../engine.ts";
import { MaterialInstances, type MaterialOverride } from "../../paint/painter.ts";
import { failure } from "../../paint/problems.ts";
import { nameReporter } from "../assets/names.ts";
import { block, NAME, type Rig3DSection } from "../declare.ts";

const scopeMenu = menuOf("materialScope", {
  actor: { en: "actor", zh: "演员" },
  model: { en: "model", zh: "模型" },
});
const colorMenu = menuOf("materialColor", {
  color: { en: "color", zh: "颜色" },
  glow: { en: "glow color", zh: "发光颜色" },
});
const valueMenu = menuOf("materialValue", {
  metalness: { en: "metalness", zh: "金属度" },
  roughness: { en: "roughness", zh: "粗糙度" },
  glowStrength: { en: "glow strength", zh: "发光强度" },
});

const MAX_VALUES = { metalness: 1, roughness: 1, glowStrength: 1000 };
const SUBJECT = { SCOPE: choice(scopeMenu), NAME };
const MATERIAL = text("1");

interface Subject {
  readonly SCOPE: "actor" | "model";
  readonly NAME: string;
  readonly MATERIAL?: string;
}

/** -1 for all of them. */
function findMaterial({ name, model }: ModelResource, material: string): number {
  const names = model.materials.length > 0 ? model.materials.map((each) => each.name) : ["default"];
  const position = new NameIndex(names).find(material);
  if (position < 0 && material !== "") throw failure("no-such-material", { name, material, names });
  return position;
}

/** Finds what a block names now, and gives a function that paints it, now or once a picture is ready. */
function overriderFor(
  engine: Engine,
  { SCOPE, NAME, MATERIAL = "" }: Subject,
  target: VM.Target,
): (override: Omit<MaterialOverride, "material"> | null) => void {
  const instances = engine.feature(MaterialInstances);
  const actor = SCOPE === "actor" ? findModelActor(engine, NAME, target) : null;
  const resource = actor?.resource ?? findModel(engine, NAME, target);
  const material = findMaterial(resource, MATERIAL);
  return (change) => {
    const override = change && { material, ...change };
    if (!actor) instances.overrideModel(resource, override);
    else if (actor.resource === resource) instances.overrideActor(actor, override);
  };
}

export const materials: Rig3DSection = {
  label: { en: "Materials", zh: "材质" },
  blocks: [
    block({
      opcode: "setMaterialColor",
      type: "command",
      text: {
        en: "set [PROPERTY] of material [MATERIAL] of [SCOPE] [NAME] to [COLOR]",
        zh: "把 [SCOPE] [NAME] 的材质 [MATERIAL] 的 [PROPERTY] 设为 [COLOR]",
      },
      help: {
        en: "Sets a color of one material, or of all of them if the name is empty.",
        zh: "设置一种材质的颜色；名称留空表示所有材质。",
      },
      args: { PROPERTY: choice(colorMenu), MATERIAL, ...SUBJECT, COLOR: color("#ff6b6b") },
      run(engine, args, target) {
        const hex = `#${args.COLOR.toString(16).padStart(6, "0")}`;
        overriderFor(engine, args, target)({ change: { [args.PROPERTY]: hex } });
      },
    }),
    block({
      opcode: "setMaterialValue",
      type: "command",
      text: {
        en: "set [PROPERTY] of material [MATERIAL] of [SCOPE] [NAME] to [VALUE] %",
        zh: "把 [SCOPE] [NAME] 的材质 [MATERIAL] 的 [PROPERTY] 设为 [VALUE] %",
      },
      help: {
        en: "Sets how metallic, rough or glowing one material is, or all of them if the name is empty.",
        zh: "设置一种材质的金属度、粗糙度或发光强度；名称留空表示所有材质。",
      },
      args: { PROPERTY: choice(valueMenu), MATERIAL, ...SUBJECT, VALUE: number(100) },
      run(engine, args, target) {
        const value = Math.min(Math.max(args.VALUE / 100, 0), MAX_VALUES[args.PROPERTY]);
        overriderFor(engine, args, target)({ change: { [args.PROPERTY]: value } });
      },
    }),
    block({
      opcode: "setMaterialTexture",
      type: "command",
      text: {
        en: "set texture of material [MATERIAL] of [SCOPE] [NAME] to picture [PICTURE]",
        zh: "把 [SCOPE] [NAME] 的材质 [MATERIAL] 的贴图设为图片 [PICTURE]",
      },
      help: {
        en: "Paints a material with a costume, a stored picture or a picture from a URL.",
        zh: "把造型、已保存的图片或网址上的图片贴到材质上。",
      },
      args: { MATERIAL, ...SUBJECT, PICTURE: text("costume1") },
      run(engine, args, target) {
        const paint = overriderFor(engine, args, target);
        const image =
          args.PICTURE === "" ? null : engine.feature(Pictures).get(args.PICTURE, target);
        return image instanceof Promise
          ? image.then((ready) => paint({ image: ready }))
          : paint({ image });
      },
    }),
    nameReporter(
      {
        opcode: "pictureName",
        text: { en: "picture [CHOICE]", zh: "图片 [CHOICE]" },
        help: {
          en: "Offers the names of the costumes and the stored pictures.",
          zh: "列出造型和已保存图片的名称，供你选择。",
        },
      },
      (engine) => engine.feature(Pictures).names(),
    ),
    block({
      opcode: "resetMaterials",
      type: "command",
      text: { en: "reset materials of [SCOPE] [NAME]", zh: "还原 [SCOPE] [NAME] 的材质" },
      help: {
        en: "Undoes what blocks did to the materials of an actor or a model.",
        zh: "撤销积木对演员或模型的材质所做的改动。",
      },
      args: SUBJECT,
      run: (engine, args, target) => overriderFor(engine, args, target)(null),
    }),
  ],
};
