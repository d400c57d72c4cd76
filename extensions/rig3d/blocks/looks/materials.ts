import { MATERIAL_PROPERTIES } from "../../../../src/model/material-properties.ts";
import type { Actor } from "../../../../src/world/actor/actor.ts";
import type { MaterialOverride } from "../../../../src/world/materials/material-instances.ts";
import { ModelResource } from "../../../../src/world/model-resource.ts";
import { choice, color, menuOf, number } from "../../../shared/block.ts";
import { pictureInput } from "../../arguments/files.ts";
import { materialInput, modelOf } from "../../arguments/model-parts.ts";
import { actorOrModelInput } from "../../arguments/models.ts";
import type { Engine } from "../../engine.ts";
import { nameReporter } from "../assets/names.ts";
import { block, HERO, type Rig3DSection } from "../declare.ts";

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

const { metallic, roughness, emissiveStrength } = MATERIAL_PROPERTIES;
const RANGES = {
  metalness: metallic.range,
  roughness: roughness.range,
  glowStrength: emissiveStrength.editRange,
};
const SUBJECT = { SCOPE: choice(scopeMenu), NAME: actorOrModelInput("SCOPE", HERO) };
const MATERIAL = materialInput("NAME");
const PICTURE = pictureInput("costume1");

/**
 * Gives a function that changes a material of an actor or a model, now or once a picture is ready.
 */
function overriderFor(
  engine: Engine,
  { NAME: subject, MATERIAL: material = -1 }: { NAME: Actor | ModelResource; MATERIAL?: number },
): (override: Omit<MaterialOverride, "material"> | null) => void {
  const instances = engine.world.materials;
  const resource = modelOf(subject);
  return (change) => {
    const override = change && { material, ...change };
    if (subject instanceof ModelResource) instances.overrideModel(resource, override);
    else if (subject.resource === resource) instances.overrideActor(subject, override);
  };
}

export const materials: Rig3DSection = {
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
      run(engine, args) {
        const hex = `#${args.COLOR.toString(16).padStart(6, "0")}`;
        overriderFor(engine, args)({ change: { [args.PROPERTY]: hex } });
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
      run(engine, args) {
        const [min, max] = RANGES[args.PROPERTY];
        const value = Math.min(Math.max(args.VALUE / 100, min), max);
        overriderFor(engine, args)({ change: { [args.PROPERTY]: value } });
      },
    }),
    block({
      opcode: "setMaterialTexture",
      type: "command",
      text: {
        en: "set texture of material [MATERIAL] of [SCOPE] [NAME] to [PICTURE]",
        zh: "把 [SCOPE] [NAME] 材质 [MATERIAL] 的贴图设为 [PICTURE]",
      },
      help: {
        en: "Paints a material with a costume, a stored picture or a picture from a URL.",
        zh: "把造型、已保存的图片或网址上的图片贴到材质上。",
      },
      args: { MATERIAL, ...SUBJECT, PICTURE },
      run(engine, args, target) {
        const paint = overriderFor(engine, args);
        return engine.pictures.use(args.PICTURE, target, (image) => paint({ image }));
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
      PICTURE,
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
      run: (engine, args) => overriderFor(engine, args)(null),
    }),
  ],
};
