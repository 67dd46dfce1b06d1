import type { z } from "zod";
import type { Page } from "./page.js";

export interface SkillAuthor {
  name: string;
  url?: string;
}

export type SkillContributor = SkillAuthor;

export interface CredentialFieldDefinition {
  label: string;
  /** `text` and `url` are plain settings. A value of any other kind is a secret, and is kept out of results. */
  kind: "password" | "text" | "textarea" | "url" | "oauth2" | (string & {});
  /** True unless it is `false`. */
  required?: boolean;
  placeholder?: string;
  help?: string;
  /** Describes the token to store. hone does not log in for it. */
  oauth2?: { provider: string; scopes: readonly string[] };
}

export interface SkillContext {
  /** By key. An optional one that is not set is absent. */
  credentials: Record<string, string>;
  fetch: typeof fetch;
  /** A plain object at the end becomes the entry's fields. */
  log: (...parts: unknown[]) => void;
  /** For a skill with `browser: true`. */
  page?: Page;
}

export interface ActionDefinition<Params extends z.ZodTypeAny = z.ZodTypeAny> {
  description: string;
  /** An object schema. */
  params: Params;
  /** A result that breaks it is delivered all the same, with a warning. */
  returns?: z.ZodTypeAny;
  /** Whether it changes anything. If it does not say, it may. */
  effect?: "read" | "write";
  execute(params: z.infer<Params>, context: SkillContext): unknown;
}

export interface SkillDefinition<Params extends Record<string, z.ZodTypeAny> = Record<string, z.ZodTypeAny>> {
  /** Of a-z, 0-9, `-` and `_`. */
  name: string;
  title?: string;
  /** What it does, and when an agent should use it. */
  description: string;
  /** Markdown for the agent's prompt. */
  doc?: string;
  emoji?: string;
  /** Inline SVG. */
  logo?: string;
  version?: string;
  license?: string;
  repository?: string;
  categories?: readonly string[];
  keywords?: readonly string[];
  author?: SkillAuthor;
  contributors?: readonly SkillContributor[];
  credentials?: Record<string, CredentialFieldDefinition | z.ZodTypeAny>;
  /**
   * What it may reach: `api.example.com`, `*.example.com`, or `{team}.example.com` with a credential's key.
   * Without this list, the addresses written in its code.
   */
  hosts?: readonly string[];
  /** Asks for `context.page`. */
  browser?: boolean;
  actions: { [Name in keyof Params]: ActionDefinition<Params[Name]> };
}

/** Gives each action's `execute` the type of its `params`. Make the result the file's default export. */
export function defineSkill<Params extends Record<string, z.ZodTypeAny>>(
  definition: SkillDefinition<Params>,
): SkillDefinition<Params> {
  return definition;
}
