// What src/gateway/dashboard.cpp answers. Every text in it is a stranger's.

export interface CredentialField {
  key: string;
  label: string;
  kind: string;
  placeholder: string;
  help: string;
  required: boolean;
  secret: boolean;
  state: "unset" | "stored" | "environment" | "withheld";
}

export interface Host {
  host: string;
  source: "skill" | "credential" | "user";
}

export interface Schema {
  type?: string | string[];
  description?: string;
  default?: unknown;
  enum?: unknown[];
  properties?: Record<string, Schema>;
  required?: string[];
}

export interface Action {
  name: string;
  description: string;
  effect: "unstated" | "read" | "write";
  field: string;
  tool: string;
  params: Schema;
}

export interface SkillSummary {
  name: string;
  title: string;
  description: string;
  version: string;
  emoji: string;
  logo: string;
  actionCount: number;
  credentials: CredentialField[];
}

export interface Skill extends SkillSummary {
  doc: string;
  actions: Action[];
  hosts: Host[];
}

export interface Problem {
  skill: string;
  message: string;
}

export interface Catalogue {
  skills: SkillSummary[];
  problems: Problem[];
}

export interface Call {
  time: string;
  caller: string;
  via: string;
  skill: string;
  action: string;
  ms: number;
  ok: boolean;
  code?: string;
  breaksReturns?: boolean;
}

export type Outcome =
  { success: true; result?: unknown; warning?: string } | { success: false; error: string; code?: string };

/** The token is missing, wrong, or not the owner's. */
export class Refused extends Error {}

// It is kept for this tab alone, and no other site can make the browser send it.
const tokenKey = "hone-token";
export const hasToken = () => sessionStorage.getItem(tokenKey) !== null;
export const keepToken = (token: string) => sessionStorage.setItem(tokenKey, token);
export const forgetToken = () => sessionStorage.removeItem(tokenKey);

/** Paths are relative, so that the page works below a proxy's prefix. */
function send(path: string, body?: object): Promise<Response> {
  const headers = {
    Authorization: `Bearer ${sessionStorage.getItem(tokenKey)}`,
    "Content-Type": "application/json",
  };
  return fetch(path, body ? { method: "POST", headers, body: JSON.stringify(body) } : { headers });
}

async function ask<Answer>(path: string, body?: object): Promise<Answer> {
  const response = await send(path, body);
  if (response.status === 401) throw new Refused("That token is not valid.");
  const answer = await response.json();
  if (response.status === 403) throw new Refused(`${answer.error}.`);
  // An action that failed is an answer like any other.
  if (!response.ok && answer.success !== false) throw new Error(answer.error);
  return answer;
}

export const getCatalogue = () => ask<Catalogue>("api/skills");
export const getSkill = (name: string) => ask<Skill>(`api/skills/${encodeURIComponent(name)}`);
export const getCalls = () => ask<Call[]>("api/calls");

/** A null removes its credential. The server checks that the hosts are still those that were shown. */
export const changeCredentials = (skill: Skill, values: Record<string, string | null>) =>
  ask<Skill>(`api/credentials/${encodeURIComponent(skill.name)}`, { values, hosts: skill.hosts });

export const execute = (skill: string, action: string, params: object) =>
  ask<Outcome>("execute", { skill, action, params, sessionContext: { sessionId: "dashboard" } });
