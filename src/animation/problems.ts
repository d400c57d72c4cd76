import { type NoValues, problemMakers } from "../core/problem.ts";
import type { Catalogue } from "../core/wording.ts";

export interface AnimationProblems {
  "marker-outside-clip": { clip: string; time: number; start: number; end: number };
  "too-many-markers": { clip: string; limit: number };
  "too-many-layers": { limit: number };
  "blend-too-large": { blend: string; limit: number; reach: number };
  "too-many-states": { limit: number };
  "link-to-itself": { state: string };
  "no-gait": { name: string };
  "not-a-limb": { node: string };
  "no-bones-match": { clip: string; names: readonly string[] };
  "not-a-clip-list": { text: string };
  "join-name-taken": { clip: string };
  "poor-match": { clip: string; names: readonly string[] };
  "too-many-motions": { limit: number };
  "motion-empty": NoValues;
  "motion-too-detailed": { limit: number };
}

export const { failure } = problemMakers<AnimationProblems>();

export const animationMessages: Catalogue<AnimationProblems> = {
  "marker-outside-clip": {
    en: 'A marker at {time} seconds is outside the animation "{clip}". Use a time from {start} to {end}.',
    zh: "{time} 秒处的标记在动画“{clip}”之外。请使用 {start} 到 {end} 之间的时间。",
  },
  "too-many-markers": {
    en: 'The animation "{clip}" already has {limit} markers. Add each marker once, at a time that does not change.',
    zh: "动画“{clip}”已经有 {limit} 个标记了。每个标记只需添加一次，时间不要变化。",
  },
  "too-many-layers": {
    en: "An actor can have {limit} layers. Use the name of a layer that it already has.",
    zh: "一个演员最多有 {limit} 个动画层。请使用它已有的动画层名称。",
  },
  "blend-too-large": {
    en: 'The blend "{blend}" can have {limit} places, each within {reach} of 0. Put each animation in once, at a place that does not change.',
    zh: "混合“{blend}”最多有 {limit} 个位置，离 0 不超过 {reach}。请把每个动画只放一次，位置不要变化。",
  },
  "too-many-states": {
    en: "A model can have {limit} states. Use the name of a state that it already has.",
    zh: "一个模型最多有 {limit} 个状态。请使用它已有的状态名称。",
  },
  "link-to-itself": {
    en: 'A link cannot lead from the state "{state}" to itself. Choose two different states.',
    zh: "连线不能从状态“{state}”连回它自己。请选择两个不同的状态。",
  },
  "no-gait": {
    en: '"{name}" has no animation with a name like Walk or Run. Choose one first with the block "make … use … for walking", or borrow one.',
    zh: "“{name}”没有名称像“走路”或“跑步”的动画。请先用“让…用…来走路”积木选择一个，或借用一个。",
  },
  "not-a-limb": {
    en: '"{node}" cannot reach, because it does not hang from two other bones. Name the end of a limb, such as a hand or a foot.',
    zh: "“{node}”无法伸向目标，因为它上面没有两根骨骼。请使用肢体的末端，例如手或脚。",
  },
  "no-bones-match": {
    en: 'The animation "{clip}" cannot be borrowed, because none of its bones match: {names}. Give the bones of both models the same names, or correct the bone match in Manage models.',
    zh: "无法借用动画“{clip}”，因为它的骨骼都对不上：{names}。请让两个模型的骨骼使用相同的名称，或在“管理模型”中修正骨骼对应。",
  },
  "not-a-clip-list": {
    en: '{text} is not a list of animations. Write their names like ["Open", "Spin"], or leave it empty for all.',
    zh: '{text} 不是动画的列表。请像 ["Open", "Spin"] 这样写出名称，或留空表示全部。',
  },
  "join-name-taken": {
    en: 'The model already has an animation "{clip}". Choose a new name for the joined one.',
    zh: "模型已经有动画“{clip}”了。请给合并后的动画取一个新名称。",
  },
  "poor-match": {
    en: 'The animation "{clip}" was borrowed, but it fits this model poorly. These bones have no good match: {names}. Correct the bone match in Manage models, or borrow from a model that is more alike.',
    zh: "动画“{clip}”已经借来，但它不太适合这个模型。这些骨骼没有合适的对应：{names}。请在“管理模型”中修正骨骼对应，或从更相似的模型借用。",
  },
  "too-many-motions": {
    en: "An animation can have {limit} motions. Split it into several animations.",
    zh: "一个动画最多只能有 {limit} 个动作。请把它拆成几个动画。",
  },
  "motion-empty": {
    en: "A motion must start at 0 seconds or later, and end after it starts.",
    zh: "动作必须在 0 秒或之后开始，并且结束时间要晚于开始时间。",
  },
  "motion-too-detailed": {
    en: "The animation would need more than {limit} keys. Use fewer motions, repeats or turns.",
    zh: "这个动画需要超过 {limit} 个关键帧。请减少动作、重复次数或转动圈数。",
  },
};
