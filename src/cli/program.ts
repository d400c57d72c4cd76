import { Command, CommanderError } from "commander";
import { version } from "../../package.json";
import { Failure, type Problem } from "../core/problem.ts";
import { LIMITS } from "../formats/limits.ts";
import { add } from "./commands/add.ts";
import { inspect } from "./commands/inspect.ts";
import { newProject } from "./commands/new.ts";
import { serve } from "./commands/serve.ts";
import { upgrade } from "./commands/upgrade.ts";
import { HELP, HELP_TITLES } from "./help.ts";
import { failure } from "./problems.ts";
import { TRUSTED_PORT } from "./server.ts";
import { type Host, Terminal } from "./terminal.ts";

const FAILED = 1;
const MISUSED = 2;

class Misuse extends Failure {
  constructor({ code, values }: Problem) {
    super(code, values);
  }
}

const wholeNumber = (least: number, most: number) => (text: string) => {
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw new Misuse(failure("bad-number", { text, least, most }));
};

/** Commander words its errors in English alone, with the text at fault in quotes. */
function reworded(error: CommanderError, command: Command): Error {
  const text = /'(.*)'/.exec(error.message)?.[1] ?? "";
  const name = command.parent ? `rig3d ${command.name()}` : "rig3d";
  const names = command.commands.map((each) => each.name());
  const problem = {
    "commander.unknownCommand": failure("unknown-command", { text, names }),
    "commander.unknownOption": failure("unknown-option", { text, command: name }),
    "commander.missingArgument": failure("missing-argument", { text, command: name }),
    "commander.missingMandatoryOptionValue": failure("missing-argument", { text, command: name }),
    "commander.optionMissingArgument": failure("missing-value", { text }),
    "commander.excessArguments": failure("extra-arguments", { command: name }),
  }[error.code];
  return problem ? new Misuse(problem) : error;
}

/** The commands and their flags. Nothing runs until it parses. */
export function createProgram(host: Host): Command {
  const terminal = new Terminal(host);
  const text = (key: keyof typeof HELP): string => terminal.translate(HELP[key]);
  const program = new Command("rig3d")
    .description(text("rig3d"))
    .version(version, "-V, --version", text("version"))
    .helpOption("-h, --help", text("help"))
    .helpCommand("help [command]", text("help"))
    .configureOutput({ writeOut: host.out, writeErr: host.err, outputError: () => {} })
    .configureHelp({
      styleTitle: (title) => terminal.translate(HELP_TITLES[title] ?? { en: title, zh: title }),
    });
  const command = (name: keyof typeof HELP): Command =>
    program.command(name).description(text(name));

  command("inspect")
    .argument("<model>", text("model"))
    .option("--json", text("json"))
    .action((model, options) => inspect(model, options, terminal));
  // These two load gltf-transform and sharp, which would slow the start of every command.
  command("pack")
    .argument("<model>", text("modelOrParts"))
    .requiredOption("-o, --output <file>", text("packOutput"))
    .option("--clip <name>", text("clip"), (name, names: string[] = []) => [...names, name])
    .option("--texture-size <pixels>", text("textureSize"), wholeNumber(1, LIMITS.textureSize))
    .option("--ktx2", text("ktx2"))
    .option("--no-levels", text("noLevels"))
    .action(async (model, options) =>
      (await import("./commands/pack.ts")).pack(model, options, terminal),
    );
  command("unpack")
    .argument("<model>", text("model"))
    .requiredOption("-o, --output <folder>", text("unpackOutput"))
    .action(async (model, options) =>
      (await import("./commands/unpack.ts")).unpack(model, options, terminal),
    );
  command("new")
    .argument("<model>", text("model"))
    .requiredOption("-o, --output <file>", text("newOutput"))
    .option("--physics", text("physics"))
    .option("--force", text("force"))
    .action((model, options) => newProject(model, options, terminal));
  command("add")
    .argument("<project>", text("project"))
    .argument("<model>", text("model"))
    .option("--force", text("forcePatch"))
    .option("--to <character>", text("to"))
    .action((project, model, options) => add(project, model, options, terminal));
  command("serve")
    .argument("[folder]", text("folder"))
    .option("--port <number>", text("port"), wholeNumber(0, 65535))
    .action((folder = ".", options) => serve(folder, { port: TRUSTED_PORT, ...options }, terminal));

  for (const each of program.commands) each.option("--allow <folder>", text("allow"));
  // It reads no model, so it has no use for --allow.
  command("upgrade")
    .argument("<project>", text("project"))
    .action((project) => upgrade(project, terminal));
  for (const each of [program, ...program.commands]) {
    each.exitOverride((error) => {
      throw reworded(error, each);
    });
  }
  return program;
}

/** Runs one command line, and gives its exit code. */
export async function run(args: readonly string[], host: Host): Promise<number> {
  try {
    await createProgram(host).parseAsync(args, { from: "user" });
    return 0;
  } catch (error) {
    // What is left of commander's own is the help or the version, already printed.
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : MISUSED;
    const known = error instanceof Failure;
    new Terminal(host).fail(known ? error : failure("unexpected", { detail: String(error) }));
    return error instanceof Misuse ? MISUSED : FAILED;
  }
}
