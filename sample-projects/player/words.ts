import { ADDING } from "../../src/cli/serve/adding.ts";
import { type Translator, translatorFor, type Wording } from "../../src/core/wording.ts";

/** The address holds the language, so that it lasts through links and reloads. */
export function language(): keyof Wording {
  const asked = new URLSearchParams(location.search).get("lang") ?? navigator.language;
  return asked.toLowerCase().startsWith("zh") ? "zh" : "en";
}

export const say: Translator = (wording, values) => translatorFor(language())(wording, values);

/** By the `data-words` and `data-label` attributes of index.html, and for the page's code. */
export const WORDS = {
  ...ADDING,
  tagline: {
    en: "3D models and character animation for TurboWarp",
    zh: "为 TurboWarp 打造的 3D 模型与角色动画",
  },
  greenFlag: { en: "Go", zh: "运行" },
  stop: { en: "Stop", zh: "停止" },
  fullScreen: { en: "Full screen", zh: "全屏" },
  download: { en: "Download .sb3", zh: "下载 .sb3" },
  samples: { en: "Samples", zh: "示例" },
  yourModel: { en: "Your model", zh: "你的模型" },
  dropHint: {
    en: "Drop a model with its other files, a folder or a .zip on this page. It stays on your computer.",
    zh: "把模型连同它的附属文件，或者文件夹、.zip 拖到本页。文件只会留在你的电脑上。",
  },
  choose: { en: "Choose files", zh: "选择文件" },
  dropHere: { en: "Drop it to see it move", zh: "松开鼠标，看它动起来" },
  viewer: { en: "Model viewer", zh: "模型查看器" },
  viewerHint: {
    en: "{name}: {triangles} triangles. Drag to look around it, and scroll to zoom.",
    zh: "{name}：{triangles} 个三角形。拖动可以环绕查看，滚动可以缩放。",
  },
  animations: { en: "Animations", zh: "动画" },
  noAnimations: { en: "This model has no animations.", zh: "这个模型没有动画。" },
  warnings: { en: "Warnings", zh: "警告" },
  inTurboWarp: { en: "Use it in TurboWarp", zh: "在 TurboWarp 中使用" },
  more: { en: "More", zh: "更多" },
  blenderAddOn: { en: "Blender add-on", zh: "Blender 插件" },
  benchmark: { en: "Speed test against three.js", zh: "与 three.js 比速度" },
  copy: { en: "Copy", zh: "复制" },
  copied: { en: "Copied", zh: "已复制" },
  loading: { en: "Loading {name}…", zh: "正在加载 {name}…" },
  failed: { en: "{name} could not be opened. {reason}", zh: "无法打开 {name}。{reason}" },
  needsGallery: {
    en: "It loads Simple3D from TurboWarp’s gallery, so check the internet connection.",
    zh: "它需要从 TurboWarp 扩展库加载 Simple3D，请检查网络连接。",
  },
  noStage: {
    en: "The stage could not start. It needs a browser with WebGL. ({reason})",
    zh: "舞台无法启动。请使用支持 WebGL 的浏览器。（{reason}）",
  },
} satisfies Record<string, Wording>;
