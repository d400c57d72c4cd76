import { type NoValues, problemMakers } from "../../core/problem.ts";
import type { Catalogue, Message } from "../../core/wording.ts";

/** What each mistake says besides its `shader` and its `line`. */
export interface Mistakes {
  "shader-syntax": { found: string; expected: string };
  "shader-character": { name: string };
  "shader-ends-early": { expected: string };
  "shader-unknown-name": { name: string; names: readonly string[] };
  "shader-name-taken": { name: string };
  "shader-unsupported": { name: string };
  "shader-from-godot-3": { name: string; instead: string };
  "shader-wrong-type": { found: string; expected: string };
  "shader-wrong-operands": { name: string; types: readonly string[] };
  "shader-read-only": { name: string };
  "shader-misplaced": { name: string; places: readonly string[] };
  "shader-not-constant": NoValues;
  "shader-out-of-range": { value: string; least: number; most: number };
  "shader-endless-loop": NoValues;
  "shader-too-large": { name: string };
  "shader-too-many-samplers": { limit: number };
  "shader-include-missing": { name: string };
  "shader-mistake": { detail: string };
}

export interface ShaderProblems {
  "no-such-shader": { name: string; names: readonly string[] };
  "material-has-no-shader": NoValues;
  "no-such-shader-value": { name: string; names: readonly string[] };
  "wrong-shader-value": { name: string; type: string; value: string };
}

export const { failure } = problemMakers<ShaderProblems>();

const onLine = (en: string, zh: string, typed?: string): Message => ({
  en: `On line {line} of "{shader}", ${en}`,
  zh: `“{shader}”第 {line} 行：${zh}`,
  typed,
});

export const shaderMessages: Catalogue<Mistakes & ShaderProblems> = {
  "shader-syntax": onLine(
    '"{found}" does not fit. Write {expected} before it, or remove it.',
    "这里不能写“{found}”。请在它前面写 {expected}，或删除它。",
  ),
  "shader-character": onLine(
    'there is a "{name}". Use only English letters and punctuation outside comments.',
    "有一个“{name}”。在注释之外，请只使用英文字母和半角标点。",
  ),
  "shader-ends-early": onLine(
    "something is left unfinished. Add {expected}.",
    "有内容没有写完。请补上 {expected}。",
  ),
  "shader-unknown-name": onLine(
    '"{name}" is not known. Declare it above, or use one of these: {names}.',
    "找不到“{name}”。请先在前面声明它，或使用以下之一：{names}。",
    "name",
  ),
  "shader-name-taken": onLine(
    'the name "{name}" is already in use. Choose another.',
    "名称“{name}”已被使用。请换一个。",
  ),
  "shader-unsupported": onLine(
    '"{name}" is not supported by Rig3D. Remove it, or use another shader.',
    "Rig3D 不支持“{name}”。请删除它，或换一个着色器。",
  ),
  "shader-from-godot-3": onLine(
    '"{name}" is from Godot 3. Use "{instead}", as Godot 4 does.',
    "“{name}”是 Godot 3 的写法。请改用 Godot 4 的“{instead}”。",
  ),
  "shader-wrong-type": onLine(
    "the type is {found} where {expected} is needed. Change the value, or convert it.",
    "需要 {expected} 类型，却得到了 {found}。请修改这个值，或转换它的类型。",
  ),
  "shader-wrong-operands": onLine(
    '"{name}" cannot take ({types}). Change the values, or convert them as in float(x).',
    "“{name}”不能用于（{types}）。请修改这些值，或像 float(x) 那样转换类型。",
  ),
  "shader-read-only": onLine(
    '"{name}" cannot be changed. Copy it to a variable, and change that.',
    "不能修改“{name}”。请把它复制到一个变量中再修改。",
  ),
  "shader-misplaced": onLine(
    '"{name}" cannot be used. Put it in one of these: {places}.',
    "这里不能使用“{name}”。请把它移到以下位置之一：{places}。",
  ),
  "shader-not-constant": onLine(
    "the value must be known before the shader runs. Use plain numbers.",
    "这个值必须在着色器运行前就确定。请直接使用数字。",
  ),
  "shader-out-of-range": onLine(
    "{value} is out of range. Use a number from {least} to {most}.",
    "{value} 超出了范围。请使用 {least} 到 {most} 之间的数。",
  ),
  "shader-endless-loop": onLine(
    'the loop never ends. Give it a condition or a "break".',
    "这个循环永远不会结束。请给它加上条件或“break”。",
  ),
  "shader-too-large": onLine(
    'the shader grows too large at "{name}". Make it simpler.',
    "着色器到“{name}”处变得太大了。请简化它。",
  ),
  "shader-too-many-samplers": onLine(
    "there are more than {limit} samplers, which Rig3D does not support. Remove some.",
    "sampler 超过了 {limit} 个，Rig3D 不支持。请删除一些。",
  ),
  "shader-include-missing": onLine(
    'the file "{name}" is not found. Put it beside the shader, or add it to the project.',
    "找不到文件“{name}”。请把它放在着色器旁边，或添加到作品中。",
  ),
  "shader-mistake": onLine(
    "there is a mistake ({detail}). Change that line.",
    "有错误（{detail}）。请修改这一行。",
  ),
  "no-such-shader": {
    typed: "name",
    en: 'There is no shader "{name}". Use one of these, a URL or a shader\'s text: {names}.',
    zh: "没有名为“{name}”的着色器。请使用网址、着色器的文本，或以下之一：{names}。",
  },
  "material-has-no-shader": {
    en: 'The material has no shader with values to set. Use "set shader" first.',
    zh: "这个材质没有可以设置值的着色器。请先设置着色器。",
  },
  "no-such-shader-value": {
    typed: "name",
    en: 'The shader has no value "{name}". Use one of these: {names}.',
    zh: "着色器没有名为“{name}”的值。请使用以下之一：{names}。",
  },
  "wrong-shader-value": {
    en: 'The shader value "{name}" is a {type}, and "{value}" does not fit it. Use a number, a color such as #ff8800, or a list such as [1, 0, 0].',
    zh: "着色器值“{name}”的类型是 {type}，不能设为“{value}”。请使用数字、#ff8800 这样的颜色，或 [1, 0, 0] 这样的列表。",
  },
};
