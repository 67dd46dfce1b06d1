// Reads the command line of `hone call`. It runs in hone itself, and sees a skill's manifest but not its code.
import type { Catalog } from "../actions/catalog.js";
import { readCommand } from "../actions/command.js";
import { failureOf } from "../actions/invoke.js";

/** Each field is text, or absent. */
export function read(catalog: Catalog, words: string[], invocation: string): object {
  try {
    const command = readCommand(catalog, words, invocation);
    return "help" in command ? command : { ...command, params: JSON.stringify(command.params) };
  } catch (error) {
    const { code, message, details } = failureOf(error);
    return { code, message, details: JSON.stringify(details) };
  }
}
