import { choice, menuOf, number } from "../../../shared/block.ts";
import { findActor } from "../../arguments/find.ts";
import { DOUBLE_DIGITS, tidy, tidyCoordinate, tidyHeading } from "../../arguments/tidy.ts";
import { CameraControl } from "../../camera-control.ts";
import { Orbit } from "../../orbit.ts";
import { failure } from "../../problems.ts";
import { block, NAME, type Rig3DSection } from "../declare.ts";

const SETTINGS = {
  distance: { en: "distance", zh: "距离" },
  heading: { en: "heading", zh: "朝向" },
  tilt: { en: "tilt", zh: "俯角" },
};
const settingMenu = menuOf("cameraSetting", SETTINGS);
const propertyMenu = menuOf("cameraProperty", {
  ...SETTINGS,
  x: { en: "x", zh: "x 坐标" },
  y: { en: "y", zh: "y 坐标" },
  z: { en: "z", zh: "z 坐标" },
});

const sideMenu = menuOf("followSide", {
  fixed: { en: "from where it is", zh: "保持当前方向" },
  behind: { en: "from behind", zh: "从背后" },
});

const modeMenu = menuOf("cameraMode", {
  both: { en: "following and orbiting", zh: "跟随和环绕" },
  following: { en: "following", zh: "跟随" },
  orbiting: { en: "orbiting", zh: "环绕" },
});

const projectionMenu = menuOf("projection", {
  orthographic: { en: "orthographic", zh: "正交" },
  perspective: { en: "perspective", zh: "透视" },
});

export const camera: Rig3DSection = {
  label: { en: "Camera", zh: "摄像机" },
  features: [CameraControl],
  blocks: [
    block({
      opcode: "setCameraPosition",
      type: "command",
      text: { en: "move camera to x [X] y [Y] z [Z]", zh: "把摄像机移到 x [X] y [Y] z [Z]" },
      args: { X: number(), Y: number(2), Z: number(5) },
      run: (engine, { X, Y, Z }) => engine.feature(CameraControl).moveTo(X, Y, Z),
    }),
    block({
      opcode: "pointCameraAt",
      type: "command",
      text: { en: "point camera at x [X] y [Y] z [Z]", zh: "让摄像机对准 x [X] y [Y] z [Z]" },
      args: { X: number(), Y: number(1), Z: number() },
      run: (engine, { X, Y, Z }) => engine.feature(CameraControl).pointAt(X, Y, Z),
    }),
    block({
      opcode: "frameActor",
      type: "command",
      text: { en: "fit [NAME] in the camera view", zh: "让摄像机完整拍到 [NAME]" },
      args: { NAME },
      run(engine, { NAME }, target) {
        engine.feature(CameraControl).frame(findActor(engine, NAME, target));
      },
    }),
    block({
      opcode: "followActor",
      type: "command",
      text: {
        en: "make camera follow [NAME] [SIDE] with lag [SECONDS] seconds",
        zh: "让摄像机 [SIDE] 跟随 [NAME]，延迟 [SECONDS] 秒",
      },
      args: { NAME, SIDE: choice(sideMenu), SECONDS: number(0.2) },
      run(engine, { NAME, SIDE, SECONDS }, target) {
        const actor = findActor(engine, NAME, target);
        engine.feature(CameraControl).follow(actor, SIDE === "behind", SECONDS);
      },
    }),
    block({
      opcode: "orbitCamera",
      type: "command",
      text: { en: "orbit camera with mouse or finger", zh: "让摄像机随鼠标或手指环绕" },
      run: (engine) => engine.feature(Orbit).start(),
    }),
    block({
      opcode: "stopCamera",
      type: "command",
      text: { en: "stop camera [MODE]", zh: "让摄像机停止 [MODE]" },
      args: { MODE: choice(modeMenu) },
      run(engine, { MODE }) {
        if (MODE !== "orbiting") engine.feature(CameraControl).stopFollowing();
        if (MODE !== "following") engine.feature(Orbit).stop();
      },
    }),
    block({
      opcode: "setCameraProperty",
      type: "command",
      text: { en: "set camera [PROPERTY] to [VALUE]", zh: "把摄像机的 [PROPERTY] 设为 [VALUE]" },
      args: { PROPERTY: choice(settingMenu), VALUE: number(8) },
      run: (engine, { PROPERTY, VALUE }) => engine.feature(CameraControl).set(PROPERTY, VALUE),
    }),
    block({
      opcode: "cameraProperty",
      type: "reporter",
      text: { en: "camera [PROPERTY]", zh: "摄像机的 [PROPERTY]" },
      args: { PROPERTY: choice(propertyMenu, "heading") },
      miss: 0,
      run(engine, { PROPERTY }) {
        const camera = engine.feature(CameraControl).current();
        if (PROPERTY === "heading") return tidyHeading(camera.heading);
        if (PROPERTY === "distance" || PROPERTY === "tilt") return tidy(camera[PROPERTY]);
        return tidyCoordinate(camera.position, "xyz".indexOf(PROPERTY), DOUBLE_DIGITS - 3);
      },
    }),
    block({
      opcode: "setCameraProjection",
      type: "command",
      text: { en: "make camera [PROJECTION]", zh: "把摄像机设为 [PROJECTION]" },
      args: { PROJECTION: choice(projectionMenu) },
      run: ({ scene }, { PROJECTION }) =>
        void (scene.camera.orthographic = PROJECTION === "orthographic"),
    }),
    block({
      opcode: "setCameraLens",
      type: "command",
      text: {
        en: "set camera view angle [FOV] near [NEAR] far [FAR]",
        zh: "把摄像机视角设为 [FOV] 近 [NEAR] 远 [FAR]",
      },
      args: { FOV: number(45), NEAR: number(0.1), FAR: number(1000) },
      run({ scene }, { FOV: fov, NEAR: near, FAR: far }) {
        const usable = fov > 1e-6 && fov < 180 && near > 0 && far > near;
        if (!usable) throw failure("bad-lens", { fov, near, far });
        scene.camera.fieldOfView = fov;
        scene.camera.range = { near, far };
      },
    }),
  ],
};
