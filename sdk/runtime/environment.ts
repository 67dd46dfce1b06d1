import { UserInputError } from "./errors.js";

export interface RequireEnvOptions {
  /** Added to the error, to say where the value comes from. */
  hint?: string;
}

/** The trimmed value of an environment variable, or null if it is unset or blank. */
export function optionalEnv(name: string): string | null {
  const value = process.env[name];
  return (typeof value === "string" && value.trim()) || null;
}

/** The trimmed value of an environment variable. Throws a UserInputError if it is unset or blank. */
export function requireEnv(name: string, options: RequireEnvOptions = {}): string {
  const value = optionalEnv(name);
  if (value !== null) return value;
  const hint = options.hint ? `. ${options.hint}` : "";
  throw new UserInputError(`Missing environment variable ${name}${hint}`, { env: name });
}
