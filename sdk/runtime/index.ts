export { optionalEnv, type RequireEnvOptions, requireEnv } from "./environment.js";
export {
  AuthError,
  BusinessApiError,
  type BusinessApiErrorOptions,
  HttpError,
  SkillError,
  UserInputError,
} from "./errors.js";
export { type SleepWithHeartbeatOptions, sleepWithHeartbeat } from "./heartbeat.js";
export {
  type HttpMethod,
  type HttpRequestOptions,
  type HttpResponse,
  httpGet,
  httpPost,
  httpRequest,
} from "./http.js";
export {
  handleCliError,
  type Jsonish,
  notify,
  type WriteErrorOptions,
  writeError,
  writeResult,
} from "./output.js";
export { type CommandSpec, createRouter, type Router, type RouterOptions } from "./router.js";
export type { ArgSpec, ArgsSchema, ArgType, RawArgs, ResolvedArgs } from "./schema.js";
export type { QueryValue } from "./url.js";
