export { z } from "zod";
export { AuthError, SkillError, UserInputError } from "../runtime/errors.js";
export { type ContextOptions, callAction, createContext } from "./context.js";
export {
  type ActionDefinition,
  type CredentialFieldDefinition,
  defineSkill,
  type SkillAuthor,
  type SkillContext,
  type SkillContributor,
  type SkillDefinition,
} from "./definition.js";
export type { Locator, Page } from "./page.js";
