export { captureOutput } from "./capture-output.js";
export { type MockFetchHandle, type MockRoute, mockFetch } from "./mock-fetch.js";
export type { CaptureResult } from "./result.js";
export { type RunSkillOptions, runSkill } from "./run-skill.js";
