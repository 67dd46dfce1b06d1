// Starts `hone serve` and its plain peer on the same skills, and puts them under load.
import assert from "node:assert/strict";
import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { connect } from "node:net";
import { basename, join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { promisify } from "node:util";
import { program, repository } from "../../tests/harness/sandbox.mjs";
import { environment, lazily, newFolder, writeFiles } from "../scratch.mjs";

const here = (name) => join(import.meta.dirname, name);
const token = "a-made-up-token-for-benchmarks";

export const publicSkills = lazily(() => {
  const corpus = process.env.CORPUS ? resolve(process.env.CORPUS) : undefined;
  const names = corpus ? fs.readdirSync(corpus).filter((name) => name.startsWith("officeos-co+skill-")) : [];
  return names.map((name) => join(corpus, name));
});

/** One bundle for each skill. Unlike those of the runtime that hone replaces, they share one Zod. */
const bundles = lazily(() => {
  const folder = newFolder("bundles");
  writeFiles(folder, { "sdk.js": 'export { z } from "zod"; export const defineSkill = (skill) => skill;' });
  const entries = [
    `probe=${here("probe.ts")}`,
    ...publicSkills().map((skill) => `${basename(skill)}=${skill}/src/skill.ts`),
  ];
  const aliases = ["hone/sdk", "@harro/skill-sdk", "@officeos/skill-sdk"].map(
    (name) => `--alias:${name}=${folder}/sdk.js`,
  );
  const options = [
    "--bundle",
    "--splitting",
    "--format=esm",
    "--platform=node",
    "--loader:.md=text",
    "--out-extension:.js=.mjs",
  ];
  execFileSync(
    join(repository, "build/esbuild"),
    [...entries, ...aliases, ...options, `--outdir=${folder}`, "--log-level=error"],
    {
      env: { NODE_PATH: join(repository, "node_modules") },
    },
  );
  return entries.map((entry) => join(folder, `${entry.split("=")[0]}.mjs`));
});

export const commands = {
  hone: () => [program, "serve", "--port", "0", "--json", here("probe.ts"), ...publicSkills()],
  "plain Node": () => [process.execPath, here("plain-server.mjs"), ...bundles()],
};

/** Resolves once it has printed its first line. What it logs goes nowhere. */
async function startProgram([executable, ...words], variables) {
  const child = spawn(executable, words, {
    env: { ...environment(), ...variables },
    stdio: ["ignore", "pipe", "ignore"],
  });
  const kill = () => child.kill();
  process.on("exit", kill);
  const exited = once(child, "exit").finally(() => process.off("exit", kill));
  const [line] = await Promise.race([once(child.stdout, "data"), exited]);
  assert.ok(Buffer.isBuffer(line), `${executable} ${words[0]} did not start`);
  function stop() {
    kill();
    return exited;
  }
  return { id: child.pid, line: line.toString().trim(), stop };
}

export async function startApi() {
  const { line, stop } = await startProgram([process.execPath, here("api.mjs")]);
  return { url: line, stop };
}

function residentMebibytes(id) {
  const own = fs.readFileSync(`/proc/${id}/status`, "utf8").match(/VmRSS:\s*(\d+)/)?.[1] ?? 0;
  const childrenOf = (thread) =>
    fs.readFileSync(`/proc/${id}/task/${thread}/children`, "utf8").match(/\d+/g) ?? [];
  const children = fs.readdirSync(`/proc/${id}/task`).flatMap(childrenOf);
  return children.reduce((sum, child) => sum + residentMebibytes(child), own / 1024);
}

export async function startServer(words, api = { url: "" }) {
  const variables = { HONE_TOKEN: token, NODE_ENV: "production" };
  for (const key of ["PROBE_URL", "GITLAB_URL", "GRAFANA_URL"]) variables[`HONE_SECRET_${key}`] = api.url;
  for (const key of ["PROBE_TOKEN", "GITLAB_TOKEN", "GRAFANA_API_KEY"])
    variables[`HONE_SECRET_${key}`] = "a-made-up-key-0123456789";
  const { id, line, stop } = await startProgram(words, variables);
  const { url } = JSON.parse(line);
  return {
    stop,
    /** Of it and its workers. Pages that they share count once for each. */
    mebibytes: () => residentMebibytes(id),

    /** One request, on a connection of its own, with less ado than fetch. */
    async ask(path, body) {
      const content = body ? JSON.stringify(body) : "";
      const headers = `Host: localhost\r\nAuthorization: Bearer ${token}\r\nConnection: close\r\nContent-Length: ${content.length}`;
      const socket = connect(new URL(url).port, "127.0.0.1");
      socket.write(`${body ? "POST" : "GET"} ${path} HTTP/1.1\r\n${headers}\r\n\r\n${content}`);
      assert.match(await text(socket), /^HTTP\/1.1 200/);
    },

    /** 32 connections, each kept busy. Every answer is checked. */
    async load({ path, body, expected }, seconds) {
      const options = [
        "-t1",
        "-c32",
        `-d${seconds}s`,
        "-H",
        `Authorization: Bearer ${token}`,
        "-s",
        here("load.lua"),
      ];
      const { stdout } = await promisify(execFile)("wrk", [
        ...options,
        url + path,
        "--",
        JSON.stringify(body),
        expected,
      ]);
      const { calls, microseconds, failed } = JSON.parse(stdout.trimEnd().split("\n").at(-1));
      assert.equal(failed, 0, stdout);
      return { calls, milliseconds: microseconds / 1000 };
    },
  };
}
