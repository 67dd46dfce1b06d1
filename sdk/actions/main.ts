// What `hone build` makes scripts/main.mjs of: the skill's actions as a command line, on Node.
import { AuthError, SkillError } from "../runtime/errors.js";
import { notify, writeError, writeResult } from "../runtime/output.js";
import { tolerateClosedStreams, writeLine } from "../runtime/streams.js";
import { readCommand } from "./command.js";
import { createContext } from "./context.js";
import type { SkillDefinition } from "./definition.js";
import { definitionIn, failureOf, findAction, parseParams, returnsProblem } from "./invoke.js";
import { type Manifest, manifestOf } from "./manifest.js";

export async function runMain(module: { default?: unknown }, words: readonly string[]): Promise<void> {
  tolerateClosedStreams();
  // Stdout is for the result alone.
  console.log = console.info = console.debug = console.error;
  process.on("unhandledRejection", fail);
  try {
    await run(definitionIn(module), words);
  } catch (error) {
    fail(error);
  }
}

function fail(error: unknown): void {
  const { code, message, details } = failureOf(error);
  writeError(new SkillError(code, message, details));
}

async function run(skill: SkillDefinition, words: readonly string[]): Promise<void> {
  const manifest = manifestOf(skill);
  const command = readCommand(manifest, words, "node scripts/main.mjs");
  if ("help" in command) return writeLine("stdout", command.help);
  if (command.warning) notify(command.warning);
  if (manifest.browser) {
    throw new SkillError("NO_BROWSER", `This skill needs a browser: run it with \`hone call ${skill.name}\``);
  }
  const action = findAction(skill, command.action);
  const context = createContext({ credentials: credentialsFromEnvironment(manifest) });
  const result = await action.execute(await parseParams(action, command.params), context);
  const problem = await returnsProblem(action, result);
  if (problem) notify(problem);
  writeResult(result);
}

function credentialsFromEnvironment({ name, credentialFields }: Manifest): Record<string, string> {
  const credentials: Record<string, string> = {};
  const missing: string[] = [];
  for (const { key, label, required } of credentialFields) {
    const variable = `HONE_SECRET_${name}_${key}`.toUpperCase().replace(/\W/g, "_");
    const value = process.env[variable]?.trim();
    if (value) credentials[key] = value;
    else if (required) missing.push(`${variable} (${label})`);
  }
  if (missing.length > 0) throw new AuthError(`Missing credentials. Set ${missing.join(", ")}`);
  return credentials;
}
