// What each block reference says before its tables, by the extension's folder.
const NUMBERED = `Models, meshes and bones are numbered from 0. A matrix is a JSON array of 16 numbers, in
column-major order. [Switching from Conf-Engine](conf-engine.md) says how to load the extension.`;

export const INTRODUCTIONS: Record<string, string> = {
  rig3d: `- A **model** is a loaded file. An **actor** is one copy of it, with its own place and animation.
  \`_myself_\` names the actor of the running sprite or clone.
- Y is up, and an actor faces +Z. Distances are in the file's units, angles in degrees and times in
  seconds. An actor's three angles apply as Ry × Rx × Rz.
- Choose an animation, node, mesh, material or morph by its name, or by its number, counting from 1.
- A block that fails changes nothing, and sets \`last error\`. See
  [Troubleshooting](../guide/troubleshooting.md).
- The green flag deletes the actors that blocks made and resets the others. Models stay loaded, unless you have edited the project.

Walls, jumping and falling are in [Rig3D Physics](blocks-rig3d-physics.md).
The other extensions are [OmniGLB](blocks-omniglb.md), [FlexGLTF](blocks-flexgltf.md) and
[Matrix](blocks-matrix.md).`,
  "rig3d-physics": `These blocks work on [Rig3D's](blocks.md) actors, and need \`rig3d.js\` of the same release.
[Physics](../guide/physics.md) shows how to use them.

- Speeds are in units a second, and heading 90 is +X. Bodies move with Rig3D's animation clock.
- A block that fails changes nothing, and sets Rig3D's \`last error\`.`,
  omniglb: `OmniGLB reads glTF, and gives its data to your own scripts. A TRS is a JSON array of 10 numbers: a
position, a quaternion and a scale.\n\n${NUMBERED}`,
  flexgltf: `FlexGLTF reads [flat JSON](../formats/flat-json.md), and gives its data to your own scripts.\n\n${NUMBERED}`,
  matrix: `A matrix is a JSON array of 16 numbers, in column-major order. Text that is not a matrix counts as
the identity, and sets \`last error\`.`,
};
