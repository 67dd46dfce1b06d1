import type { SkillDefinition } from "../actions/definition.js";
import { type Manifest, manifestOf } from "../actions/manifest.js";
import { hostsInCode } from "./hosts-in-code.js";

export function inspectSkill(skill: SkillDefinition, ownCode: string): Manifest {
  const manifest = manifestOf(skill);
  const keys = manifest.credentialFields.map(({ key }) => key);
  return { ...manifest, hosts: skill.hosts ?? hostsInCode(ownCode, keys) };
}
