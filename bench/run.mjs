// Usage: node bench/run.mjs [part of a job's name]
// Times hone and its peers side by side, and prints a Markdown table.
// SKILL_KITS: a built checkout of skill-kits. CORPUS: a folder of skill collections.
import { cpus } from "node:os";
import { enterPrivateNetwork } from "./isolation.mjs";
import { buildJobs } from "./jobs/build.mjs";
import { callJobs } from "./jobs/call.mjs";
import { devJobs } from "./jobs/dev.mjs";
import { evalJobs } from "./jobs/eval.mjs";
import { gateJob } from "./jobs/gate.mjs";
import { installJobs } from "./jobs/install.mjs";
import { lintJobs } from "./jobs/lint.mjs";
import { mcpJobs } from "./jobs/mcp.mjs";
import { runJobs } from "./jobs/run.mjs";
import { scaleJobs } from "./jobs/scale.mjs";
import { serveJobs } from "./jobs/serve.mjs";
import { startJobs } from "./jobs/start.mjs";
import { testJobs } from "./jobs/test.mjs";
import { measure } from "./measure.mjs";
import { heading, rowsOf } from "./table.mjs";

const filter = (process.argv[2] ?? "").toLowerCase();
const everyJob = [
  ...startJobs,
  ...buildJobs,
  ...testJobs,
  ...devJobs,
  ...lintJobs,
  ...scaleJobs,
  ...installJobs,
  gateJob,
  ...runJobs,
  ...callJobs,
  ...evalJobs,
  ...serveJobs,
  ...mcpJobs,
];
const jobs = everyJob.filter((job) => job.name.toLowerCase().includes(filter));
if (jobs.length === 0) {
  console.error(`No job's name holds "${filter}":\n${everyJob.map((job) => `  ${job.name}`).join("\n")}`);
  process.exit(2);
}

const network = enterPrivateNetwork() ? "loopback only" : "the network not cut off";
console.log(`Medians on ${cpus().length} x ${cpus()[0].model}, Node ${process.version}, ${network}.\n`);
console.log(heading);
for (const job of jobs) console.log(job.ownTable ? `\n${job.ownTable()}` : rowsOf(job, await measure(job)));
