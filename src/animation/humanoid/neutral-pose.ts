import type { Model } from "../../model/model.ts";
import type { ModelSpace } from "../model-space.ts";
import { bindPoseOf } from "./bind-pose.ts";

export const neutralPoseOf = (model: Model): ModelSpace => bindPoseOf(model);
