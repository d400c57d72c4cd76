import { expect, test } from "vitest";
import { roleOf } from "../../../../src/animation/locomotion/roles.ts";

test.each(
  Object.entries({
    idle: "Idle,1_idle,HumanArmature|Idle,Breathing Idle,Survey,animation.frog.idle,待机,站立",
    walk: "Walking_A,walk.001,2_move,Standing Walk Forward,WalkForward,Walk_Loop,走路,向前走,行走",
    run: "Running_A,Fast Run,sprint,Jog_Fwd_Loop,Armature|Run|Base Layer,跑步,奔跑",
    walkBack: "Walking_Backwards,Walk Back,后退,倒退,向后走",
    runBack: "Running Backward,Run_Back,向后跑",
    walkLeft: "Left Strafe Walking,strafeLeft,向左走,左移",
    runRight: "Running_Strafe_Right,Jog Strafe Right,向右跑",
    jump: "Jump,Jump_Start,Jumping Up,WalkJump,跳跃,起跳",
    fall: "fall,Falling Idle,Jump_Idle,Jump_Loop,InAir,下落,滞空",
    land: "Jump_Land,Hard Landing,Falling To Landing,落地,着陆",
    none: "mixamo.com,Runner,Island,Sit_Chair_Idle,Lie_StandUp,Run_swordAttack,Falling Back Death,Start Walking,Run To Stop,Crouched Walking,Walk Turn Left,Swimming Idle,跳舞,蹲走,摔倒",
  }),
)("names for %s", (role, list) => {
  for (const name of list.split(",")) expect(roleOf(name)?.role ?? "none", name).toBe(role);
});

test.each([
  ["Idle", "Unarmed_Idle"],
  ["Breathing Idle", "Standing Around"],
  ["Jump", "WalkJump"],
  ["Jump_Start", "Jump_Full_Long"],
  ["Run", "Jog"],
  ["Walk", "WalkForward"],
  ["待机", "站"],
])("%s is likelier than %s", (plain, other) => {
  expect(roleOf(plain).extra).toBeLessThan(roleOf(other).extra);
});
