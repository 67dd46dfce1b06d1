import { resolve } from "node:path";
import { findSkillFiles } from "../../tests/peers/skill-files.mjs";
import { flattenSkills } from "../fixtures/collection.mjs";
import { generateSkills } from "../fixtures/skills.mjs";
import { agnix, cat, gh, hone, skillCheck } from "../linters.mjs";
import { lazily } from "../scratch.mjs";
import { emptyProgram } from "../tools.mjs";

const { CORPUS } = process.env;
const corpus = lazily(() => (CORPUS ? resolve(CORPUS) : generateSkills(4000)));

function describe(files) {
  const count = files.length.toLocaleString("en-US");
  return CORPUS ? `${count} public skills` : `${count} generated skills; CORPUS is not set`;
}

function sideBySide(root, files) {
  return { hone: hone("lint", root, files), peers: [agnix, gh, skillCheck].map((peer) => peer(root, files)) };
}

function oneSkill() {
  const root = generateSkills(1);
  return { ...sideBySide(root, findSkillFiles(root)), floor: emptyProgram() };
}

function flatCorpus() {
  const root = CORPUS ? flattenSkills(corpus()) : corpus();
  const files = findSkillFiles(root);
  return { ...sideBySide(root, files), floor: cat(root, files), note: describe(files) };
}

function corpusInPlace(subcommand) {
  const files = findSkillFiles(corpus());
  const floor = subcommand === "lint" ? cat(corpus(), files) : undefined;
  return { hone: hone(subcommand, corpus(), files), floor, note: describe(files) };
}

export const lintJobs = [
  { name: "Lint 1 skill", target: { faster: 10 }, rounds: 11, prepare: oneSkill },
  { name: "Lint the corpus in one folder", target: { faster: 2 }, rounds: 3, prepare: flatCorpus },
  { name: "Lint the corpus as it lies", rounds: 5, prepare: () => corpusInPlace("lint") },
  { name: "Audit the corpus", rounds: 3, prepare: () => corpusInPlace("audit") },
];
