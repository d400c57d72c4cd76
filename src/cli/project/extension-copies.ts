import { embeddedVersion, isNewer } from "../../core/extension-header.ts";
import { VERSION } from "../../core/version.ts";
import { recordOf } from "../disk/file-json.ts";
import type { Project } from "./open-project.ts";

export const EXTENSIONS = [
  { id: "rig3d", name: "Rig3D", file: "rig3d.js" },
  { id: "rig3dPhysics", name: "Rig3D Physics", file: "rig3d-physics.js" },
  { id: "omniGLB", name: "OmniGLB", file: "omniglb.js" },
  { id: "flexGLTF", name: "FlexGLTF", file: "flexgltf.js" },
  { id: "matrix", name: "Matrix", file: "matrix.js" },
];

/** What a project has under the id of one of our extensions. */
export type Copy = (typeof EXTENSIONS)[number] & {
  readonly url: string;
  /** The version, if the project carries one of our releases. */
  readonly carried?: string;
};

export function copiesIn({ json }: Project): Copy[] {
  return EXTENSIONS.flatMap((extension) => {
    const url = recordOf(json.extensionURLs)[extension.id];
    if (typeof url !== "string" || !url) return [];
    return { ...extension, url, carried: embeddedVersion(extension.id, url) };
  });
}

export const isOutdated = (copy: Copy): copy is Required<Copy> =>
  copy.carried !== undefined && isNewer(VERSION, copy.carried);
