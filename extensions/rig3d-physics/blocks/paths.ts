import { actorInput } from "../../rig3d/arguments/actors.ts";
import { number } from "../../shared/block.ts";
import { ARRIVED_HAT, NO_WAY_HAT } from "../hats.ts";
import { failure } from "../problems.ts";
import { block, characterOf, inRange, MAX_AMOUNT, NAME, type PhysicsSection } from "./declare.ts";
import { pairHat } from "./touches.ts";

export const paths: PhysicsSection = {
  label: { en: "Paths", zh: "寻路" },
  blocks: [
    block({
      opcode: "walkTo",
      type: "command",
      text: {
        en: "make [NAME] find its way to [OTHER] at speed [SPEED]",
        zh: "让 [NAME] 寻路到 [OTHER] 速度 [SPEED]",
      },
      help: {
        en: "A character walks round what is solid to another actor, and keeps following it; speed 0 stops it.",
        zh: "行走者绕过实体走向另一个演员，并一直跟随它；速度为 0 时停下。",
      },
      args: { NAME, OTHER: actorInput("hero2"), SPEED: number(3) },
      run(_, { NAME: actor, OTHER: target, SPEED }) {
        const body = characterOf(actor);
        if (actor.contains(target))
          throw failure("own-target", { name: actor.name, target: target.name });
        body.walkTo(target, inRange(SPEED, 0, MAX_AMOUNT));
      },
    }),
    pairHat(
      ARRIVED_HAT,
      { en: "when [NAME] arrives at [OTHER]", zh: "当 [NAME] 到达 [OTHER]" },
      {
        en: "Runs when a character that finds its way touches its target, or stands where it is; an empty input means any.",
        zh: "寻路的行走者碰到目标，或站到目标所在的位置时运行；输入留空表示任意。",
      },
    ),
    pairHat(
      NO_WAY_HAT,
      { en: "when [NAME] finds no way to [OTHER]", zh: "当 [NAME] 找不到去 [OTHER] 的路" },
      {
        en: "Runs when a character cannot get to its target; it goes as near as it can, and goes on if a way opens.",
        zh: "行走者无法到达目标时运行；它会尽量走近，一旦有路就继续前进。",
      },
    ),
  ],
};
