import type { Wording } from "../core/wording.ts";

/** The command's progress and results. */
export const REPORTS = {
  warning: { en: "Warning: {text}", zh: "警告：{text}" },
  error: { en: "Error: {text}", zh: "错误：{text}" },
  reading: { en: "Reading {path}…", zh: "正在读取 {path}…" },
  compressing: { en: "Compressing…", zh: "正在压缩…" },
  writing: { en: "Writing {path}…", zh: "正在写入 {path}…" },
  packed: {
    en: "Wrote {path}: {size}, which is {percent}% of {before}.",
    zh: "已写入 {path}：{size}，是原来 {before} 的 {percent}%。",
  },
  unpacked: { en: "Wrote {count} files to {path}.", zh: "已把 {count} 个文件写入 {path}。" },
  created: {
    en: "Wrote {path} ({size}). Open it in TurboWarp, let the extension run without the sandbox, and click the green flag.",
    zh: "已写入 {path}（{size}）。请在 TurboWarp 中打开它，允许扩展不使用沙盒运行，然后点击绿旗。",
  },
  stored: { en: "Stored {name} in {path}.", zh: "已把 {name} 存入 {path}。" },
  replaced: { en: "Replaced {name} in {path}.", zh: "已替换 {path} 中的 {name}。" },
  scripted: {
    en: 'Added a script to "{name}" that loads it, since a project keeps its models only while it uses a Rig3D block.',
    zh: "已在“{name}”中添加加载它的脚本，因为作品只有用到 Rig3D 积木时才会保留模型。",
  },
  upgraded: {
    en: "Upgraded {name} from {carried} to {version}.",
    zh: "已把 {name} 从 {carried} 升级到 {version}。",
  },
  upToDate: { en: "{name} is already {version}.", zh: "{name} 已经是 {version}。" },
  linkedCopy: {
    en: "Left {name} alone: the project loads it from {url}, and so runs whichever version is there. To carry {version} instead, add {file} in a new TurboWarp tab, then open the project there and save it.",
    zh: "没有改动 {name}：作品从 {url} 加载它，所以运行的是那个地址上的版本。要改为自带 {version}，请在新的 TurboWarp 标签页中添加 {file}，再在那里打开作品并保存。",
  },
  foreignCopy: {
    en: "Left {name} alone: the project's copy is not one of Rig3D's releases. It may be Conf-Engine's original, or an edited file, and give other results. To switch, add {file} in a new TurboWarp tab, then open the project there and save it.",
    zh: "没有改动 {name}：作品中的扩展不是 Rig3D 发布的版本。它可能是 Conf-Engine 的原版或被修改过的文件，运行结果可能不同。要切换，请在新的 TurboWarp 标签页中添加 {file}，再在那里打开作品并保存。",
  },
  noCopies: {
    en: "The project has none of Rig3D's extensions.",
    zh: "作品中没有 Rig3D 的任何扩展。",
  },
  unchanged: { en: "{path} was not changed.", zh: "{path} 没有被修改。" },
  reopen: {
    en: "Wrote {path}. Reload TurboWarp's page before you open it, since a tab keeps the first copy that it loaded.",
    zh: "已写入 {path}。打开它之前请先刷新 TurboWarp 页面，因为标签页会一直使用它最先加载的扩展。",
  },
  serving: {
    en: "Serving the models in {path} at {url} until you press Ctrl+C.",
    zh: "正在 {url} 提供 {path} 中的模型，按 Ctrl+C 停止。",
  },
  trustedPort: {
    en: "In TurboWarp, add the custom extension {url}rig3d.js",
    zh: "请在 TurboWarp 中添加自定义扩展 {url}rig3d.js",
  },
  otherPort: {
    en: "TurboWarp trusts only port 8000, so download {url}rig3d.js and add it as a file.",
    zh: "TurboWarp 只信任 8000 端口，所以请下载 {url}rig3d.js，再以文件方式添加。",
  },
} satisfies Record<string, Wording>;

/** What `rig3d inspect` prints. */
export const INSPECTION = {
  nodes: { en: "Nodes", zh: "节点" },
  meshes: { en: "Meshes", zh: "网格" },
  morphs: { en: "Morphs", zh: "形变" },
  materials: { en: "Materials", zh: "材质" },
  images: { en: "Textures", zh: "贴图" },
  clips: { en: "Animations", zh: "动画" },
  states: { en: "States", zh: "状态" },
  links: { en: "Links", zh: "连线" },
  humanBones: { en: "Humanoid bones", zh: "人形骨骼" },
  expressions: { en: "Expressions", zh: "表情" },
  springs: { en: "Springs", zh: "弹簧骨骼" },
  constraints: { en: "Constraints", zh: "约束" },
  warnings: { en: "Warnings", zh: "警告" },
  slow: { en: "What would make it slow", zh: "会让它变慢的地方" },
  bone: { en: "bone", zh: "骨骼" },
  hidden: { en: "hidden", zh: "隐藏" },
  mesh: { en: "mesh {value}", zh: "网格 {value}" },
  marker: { en: "marker {value}", zh: "标记 {value}" },
  seconds: { en: "{value} s", zh: "{value} 秒" },
  triangles: { en: "{value} triangles", zh: "{value} 个三角形" },
  totals: {
    en: "Size: {size}. Triangles: {triangles}. Vertices: {vertices}. Bones: {bones}. Draw calls: {drawCalls}. Texture memory: {textureMemory}.",
    zh: "大小：{size}。三角形：{triangles}。顶点：{vertices}。骨骼：{bones}。绘制调用：{drawCalls}。贴图显存：{textureMemory}。",
  },
} satisfies Record<string, Wording>;

/** The page of `rig3d serve`. */
export const PAGE = {
  extensions: { en: "Extensions", zh: "扩展" },
  models: { en: "Models", zh: "模型" },
  modelsHint: {
    en: "Paste an address into the load model block. When you save the file again, the project reloads it.",
    zh: "把地址粘贴到“加载模型”积木里。再次保存文件时，作品会重新加载它。",
  },
  tools: { en: "Tools", zh: "工具" },
  toolsHint: {
    en: "The JSON Schema for patches, and the add-on that exports flat JSON from Blender.",
    zh: "补丁的 JSON Schema，以及从 Blender 导出扁平 JSON 的插件。",
  },
  empty: {
    en: "There are none yet. Save a .glb file into the folder, and refresh this page.",
    zh: "还没有模型。请把 .glb 文件保存到文件夹里，再刷新本页。",
  },
} satisfies Record<string, Wording>;
