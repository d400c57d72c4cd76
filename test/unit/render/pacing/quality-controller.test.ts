import { expect, test } from "vitest";
import { FULL_DETAIL } from "../../../../src/render/pacing/detail.ts";
import { FrameStatistics } from "../../../../src/render/pacing/frame-statistics.ts";
import { QualityController } from "../../../../src/render/pacing/quality-controller.ts";

/** A VM on a timer, and a GPU that is given at most two pictures at a time. Times are in ms. */
class Simulation {
  readonly controller = new QualityController();
  stepTime = 1000 / 30;
  /** What the GPU takes for a picture: `fixed`, and `pixels` more at full resolution. */
  fixed = 2;
  pixels = 0;
  /** What it takes more without rough levels of detail. */
  triangles = 0;
  /** How much too long the browser reports that to be. */
  reportedExtra = 0;
  private now = 0;
  private finishes: number[] = [];
  private seed = 1;

  constructor(settings: Partial<Simulation>) {
    Object.assign(this, settings);
  }

  /** Gives the frame rate, and each resolution that was changed to. */
  run(seconds: number) {
    const { controller } = this;
    const changes: number[] = [];
    let pictures = 0;
    for (const end = this.now + seconds * 1000; this.now < end; this.now += this.stepTime) {
      this.finishes = this.finishes.filter((finish) => finish > this.now);
      controller.noteStep();
      if (this.finishes.length >= 2) continue;
      const { resolution } = controller.detail;
      this.seed = (this.seed * 16807) % 2147483647;
      const noise = 0.9 + (0.2 * this.seed) / 2147483647;
      const triangles = controller.detail === FULL_DETAIL ? this.triangles : 0;
      const cost = (this.fixed + triangles + this.pixels * resolution ** 2) * noise;
      this.stall(cost);
      pictures++;
      controller.notePicture(this.now, cost + this.reportedExtra);
      if (controller.detail.resolution !== resolution) changes.push(controller.detail.resolution);
    }
    return { rate: pictures / seconds, changes };
  }

  stall(time: number): void {
    this.finishes.push(Math.max(this.now, ...this.finishes) + time);
  }
}

test("a GPU that is behind gets fewer pixels within two seconds, and the frame rate returns", () => {
  const simulation = new Simulation({ pixels: 80 });
  expect(simulation.run(2).changes.at(-1)).toBe(0.6);
  const { rate, changes } = simulation.run(15);
  expect(changes).toEqual([]);
  expect(rate).toBeCloseTo(30, 0);
});

test("under any steady load, detail is raised in vain at most three times in five minutes", () => {
  for (const stepTime of [1000 / 30, 1000 / 60]) {
    for (let pixels = 10; pixels < 200; pixels += 9) {
      const simulation = new Simulation({ stepTime, pixels });
      simulation.run(5);
      const { rate, changes } = simulation.run(300);
      expect(changes.length, `${pixels} ms`).toBeLessThanOrEqual(6);
      const best = 1000 / Math.max(stepTime, 2 + pixels / 4);
      expect(rate / best, `${pixels} ms`).toBeGreaterThan(0.85);
    }
  }
});

test("a crowd that needs only rough levels of detail gets its resolution back, and keeps it", () => {
  const simulation = new Simulation({ fixed: 15, pixels: 5, triangles: 60 });
  expect(simulation.run(10).changes.at(-1)).toBe(1);
  const { rate, changes } = simulation.run(300);
  expect(changes).toEqual([]);
  expect(rate).toBeGreaterThan(29.5);
  expect(simulation.controller.detail).not.toBe(FULL_DETAIL);
});

test("detail comes back a level at a time when the load goes", () => {
  const simulation = new Simulation({ pixels: 150 });
  expect(simulation.run(30).changes.at(-1)).toBe(0.5);
  simulation.pixels = 10;
  expect(simulation.run(7).changes).toEqual([0.6, 0.7, 0.85, 1]);
});

test("it comes back even if the browser reports the GPU's work late", () => {
  const simulation = new Simulation({ pixels: 50, reportedExtra: 30 });
  expect(simulation.run(5).changes).toEqual([0.7]);
  simulation.pixels = 10;
  expect(simulation.run(65).changes).toEqual([0.85, 1]);
});

test("raises that keep failing become rare, even if the browser reports too little", () => {
  const simulation = new Simulation({ pixels: 60, reportedExtra: -25 });
  simulation.run(60);
  expect(simulation.run(120).changes.length).toBeLessThanOrEqual(4);
});

test.each([
  ["slow scripts", { stepTime: 100, pixels: 80 }],
  ["a project that asks for 250 frames a second", { stepTime: 4, pixels: 12 }],
])("nothing is lowered for %s", (_, settings) => {
  expect(new Simulation(settings).run(20).changes).toEqual([]);
});

test("nothing is lowered for a hitch now and then", () => {
  const simulation = new Simulation({ pixels: 10 });
  for (let second = 0; second < 10; second++) {
    simulation.stall(700);
    expect(simulation.run(2).changes).toEqual([]);
  }
});

test("a picture that is slow at any resolution is left sharp, until the load changes", () => {
  const simulation = new Simulation({ fixed: 90, pixels: 4 });
  expect(simulation.run(10).changes.slice(-2)).toEqual([0.5, 1]);
  expect(simulation.run(100).changes).toEqual([]);
  simulation.pixels = 100;
  expect(simulation.run(20).changes).toEqual([0.5]);
});

test("the frame time counts skipped steps, and the step time does not count waiting", () => {
  const statistics = new FrameStatistics();
  const run = (from: number, to: number, stepsPerFrame: number): void => {
    for (let step = from; step < to; step++) {
      statistics.beginStep(step * 20);
      statistics.endStep(step * 20 + 5, step % stepsPerFrame === 0);
    }
  };
  run(0, 2, 1);
  expect(statistics).toMatchObject({ frameTime: 20, stepTime: 5 });
  run(2, 100, 3);
  expect(statistics).toMatchObject({ frameTime: 60, stepTime: 5 });
});
