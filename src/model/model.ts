import type { Named } from "../core/names.ts";
import type { Problem } from "../core/problem.ts";
import type { Avatar } from "./avatar.ts";
import type { Material, ModelImage, TextureSlot } from "./material.ts";
import type { PropertyName } from "./material-properties.ts";
import type { StateMachine } from "./state-machine.ts";

/**
 * A loaded file: shared, read-only and plain data, so that it survives `structuredClone`.
 * Every node index in it is a position in `nodes`, not in the file.
 */
export interface Model {
  readonly nodes: Nodes;
  /** The default pose, laid out as `pose.ts` describes. */
  readonly rest: Float32Array;
  readonly skins: readonly Skin[];
  readonly meshes: readonly Mesh[];
  /** Every node that carries a mesh, in file order. */
  readonly meshInstances: readonly MeshInstance[];
  readonly morphs: readonly Morph[];
  /** What a pose holds besides transforms and morph weights. Most models have none. */
  readonly properties: readonly PoseProperty[];
  readonly materials: readonly Material[];
  readonly images: readonly ModelImage[];
  readonly clips: readonly Clip[];
  /** Only a VRM or a VRM animation has one. */
  readonly avatar?: Avatar;
  /** Only a patch gives one, or a file that a patch was packed into. */
  readonly stateMachine?: StateMachine;
  readonly warnings: readonly Problem[];
}

/** Depth-first, so a parent precedes its children and a subtree is one run of indices. */
export interface Nodes {
  readonly count: number;
  /** Unique and never empty. */
  readonly names: readonly string[];
  /** As in the file: possibly empty or repeated. */
  readonly fileNames: readonly string[];
  /** -1 for a root. */
  readonly parents: Int32Array;
  /** One past each node's last descendant. */
  readonly subtreeEnds: Int32Array;
  /** 1 for the nodes of the default scene. */
  readonly inScene: Uint8Array;
  /** Each node's position in the file. */
  readonly filePositions: Int32Array;
  /** The node at each position in the file. */
  readonly inFileOrder: Int32Array;
}

export interface Skin {
  readonly joints: Int32Array;
  /** 16 numbers for each joint. */
  readonly inverseBinds: Float32Array;
}

export interface Mesh extends Named {
  readonly primitives: readonly Primitive[];
  /** One for each morph target, possibly empty. Every primitive has this many targets. */
  readonly morphNames: readonly string[];
}

/** Strips, fans and loops become these three when they are read. */
export type PrimitiveMode = "triangles" | "lines" | "points";

/** All numbers are finite and all indices are in range. */
export interface Primitive {
  readonly mode: PrimitiveMode;
  /** A position in `materials`, or -1 for the default material. */
  readonly material: number;
  readonly indices: Uint32Array;
  readonly positions: Float32Array;
  /** Absent: shade flat. */
  readonly normals?: Float32Array;
  /** Four numbers a vertex. */
  readonly tangents?: Float32Array;
  /** Up to two sets. */
  readonly uvs: readonly Float32Array[];
  /** Linear RGBA. */
  readonly colors?: Float32Array;
  /** Four positions in the skin's `joints` for each vertex. */
  readonly joints?: Uint16Array;
  /** Four for each vertex, summing to 1. */
  readonly weights?: Float32Array;
  /** The same slots before they were normalised, where that changed them. */
  readonly fileWeights?: Float32Array;
  readonly targets: readonly MorphTarget[];
  /** Levels of detail that the file stores, finest first. */
  readonly levels?: readonly Level[];
}

/** Fewer triangles that stand in for a primitive's, or with no error, the same in a faster form. */
export interface Level {
  /** About how far they stray from its surface, in its own units. */
  readonly error: number;
  /** The share of its surface that they still have. */
  readonly area: number;
  /** Into its vertices or, if it has no normals, into its `indices`. */
  readonly indices: Uint32Array;
}

/** Displacements, three numbers a vertex. */
export interface MorphTarget {
  readonly positions?: Float32Array;
  readonly normals?: Float32Array;
}

/** A mesh placed by a node. */
export interface MeshInstance {
  readonly node: number;
  readonly mesh: number;
  /** -1 for a rigid mesh. */
  readonly skin: number;
  /** Where this mesh instance's morph weights start in a pose. */
  readonly firstWeight: number;
  /** Hidden on a new actor. */
  readonly hidden: boolean;
  /** Where clips may show or hide it: the position in `properties` of the nearest `visible`. */
  readonly visibility?: number;
  /**
   * A rigid mesh may be drawn once for each of these transforms, in place of once at the node. They
   * are relative to the node, and laid out like the nodes of a pose.
   */
  readonly copies?: Float32Array;
}

/** Morph targets of one name move together, on whichever mesh instances have them. */
export interface Morph {
  readonly name: string;
  /** Positions in a pose. */
  readonly weights: readonly number[];
}

export type ChannelPath = "translation" | "rotation" | "scale" | "weights";
export type Interpolation = "STEP" | "LINEAR" | "CUBICSPLINE";

/** As in glTF. There is at least one key, and times never decrease. */
export interface Keys {
  readonly interpolation: Interpolation;
  readonly times: Float32Array;
  /** A CUBICSPLINE key is three values: in-tangent, value, out-tangent. */
  readonly values: Float32Array;
}

export interface Channel extends Keys {
  readonly node: number;
  readonly path: ChannelPath;
}

/** A node's visibility, which is 1 or 0 and holds for all below it too, or one of its weights. */
export type NodePath = "visible" | `weights.${number}`;
export type MaterialPath = PropertyName | `${TextureSlot}.${"offset" | "rotation" | "scale"}`;

/** Something else that a clip can key, as with KHR_animation_pointer. */
export interface Property {
  /** A node or a material, as the path says. */
  readonly target: number;
  readonly path: NodePath | MaterialPath;
}

export interface PropertyChannel extends Property, Keys {}

export interface PoseProperty extends Property {
  /** Where its value starts in a pose. */
  readonly at: number;
  /** For `visible`: the position in `properties` of the next one above it, which comes earlier. */
  readonly parent?: number;
}

export interface Marker {
  readonly name: string;
  /** In the file's time. */
  readonly time: number;
}

export interface Clip extends Named {
  readonly channels: readonly Channel[];
  /** They mean something only in the clip's own model. */
  readonly propertyChannels?: readonly PropertyChannel[];
  /** The span that plays, in the file's time: usually from the first key to the last. */
  readonly start: number;
  readonly end: number;
  readonly markers: readonly Marker[];
  /** Left out of lists of names. It still plays. */
  readonly hidden?: boolean;
}
