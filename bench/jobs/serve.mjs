// `hone serve` beside a plain Node server. Both load the 22 public action skills, if CORPUS has them.
import { median } from "../measure.mjs";
import { commands, publicSkills, startApi, startServer } from "../serve/servers.mjs";

const note = () =>
  publicSkills().length > 0 ? `${publicSkills().length} public skills loaded` : "no public skills in CORPUS";

const query = "query ($path: String!) { probeList(path: $path) { id name description webUrl archived } }";
const lastItem = "group/project-9";
const execute = (action, params) => ({ skill: "probe", action, params });
const loads = {
  echo: { path: "/execute", body: execute("echo", { text: "hello NUMBER" }), expected: '"text":"hello ' },
  execute: { path: "/execute", body: execute("list", { path: "NUMBER" }), expected: lastItem },
  graphql: { path: "/api/graphql", body: { query, variables: { path: "NUMBER" } }, expected: lastItem },
  sameGraphql: { path: "/api/graphql", body: { query, variables: { path: "same" } }, expected: lastItem },
  mcp: {
    path: "/mcp",
    body: {
      jsonrpc: "2.0",
      id: 1,
      method: "tools/call",
      params: { name: "probe_list", arguments: { path: "NUMBER" } },
    },
    expected: lastItem,
  },
};

/** `sample` gets a server's command and the API. */
function onFreshServers(sample) {
  return async () => {
    const api = await startApi();
    const [hone, ...peers] = Object.entries(commands).map(([name, words]) => ({
      name,
      sample: () => sample(words(), api),
    }));
    return { hone, peers, note: note(), finish: api.stop };
  };
}

/** `sample` gets a server, which runs for the whole job. */
function onRunningServers(sample) {
  return async () => {
    const api = await startApi();
    const servers = await Promise.all(Object.values(commands).map((words) => startServer(words(), api)));
    const [hone, ...peers] = Object.keys(commands).map((name, index) => ({
      name,
      sample: () => sample(servers[index]),
    }));
    return {
      hone,
      peers,
      note: note(),
      finish: () => Promise.all([api, ...servers].map(({ stop }) => stop())),
    };
  };
}

async function timeUntilReady(words) {
  const start = performance.now();
  const server = await startServer(words);
  await server.ask("/health");
  const time = performance.now() - start;
  await server.stop();
  return time;
}

async function memoryInUse(words, api) {
  const server = await startServer(words, api);
  const used =
    publicSkills().length > 0
      ? [
          ["gitlab", "list_projects"],
          ["grafana", "list_folders"],
        ]
      : [];
  const calls = [
    execute("list", { path: "" }),
    ...used.map(([skill, action]) => ({ skill, action, params: {} })),
  ];
  for (let round = 0; round < 200; round++)
    await Promise.all(calls.map((call) => server.ask("/execute", call)));
  const mebibytes = server.mebibytes();
  await server.stop();
  return mebibytes;
}

function throughputJob(name, load, target = { faster: 2 }) {
  async function timeOfOneCall(server) {
    const { calls, milliseconds } = await server.load(load, 2);
    return milliseconds / calls;
  }
  const shown = (milliseconds) => `${Math.round(1000 / milliseconds).toLocaleString("en-US")} calls/s`;
  return {
    name: `\`serve\` throughput: ${name}`,
    target,
    shown,
    rounds: 3,
    prepare: onRunningServers(timeOfOneCall),
  };
}

async function timeOfThousandSlowCalls(server) {
  const start = performance.now();
  await Promise.all(
    Array.from({ length: 1000 }, () => server.ask("/execute", execute("list", { path: "slow" }))),
  );
  return performance.now() - start;
}

/** The memory at the end of a million calls of every kind, against that after the first tenth of them. */
async function memoryOverTime() {
  const api = await startApi();
  const server = await startServer(commands.hone(), api);
  const readings = [];
  for (let calls = 0; calls < 1_000_000; ) {
    for (const load of [loads.echo, loads.execute, loads.graphql, loads.mcp])
      calls += (await server.load(load, 1)).calls;
    if (calls >= 100_000) readings.push(server.mebibytes());
  }
  await Promise.all([server.stop(), api.stop()]);
  const reading = (name, some) => ({ name, sample: () => median(some) });
  return {
    hone: reading("hone", readings.slice(-3)),
    peers: [reading("itself after 100,000", readings.slice(0, 3))],
    note: note(),
  };
}

const inMebibytes = { shown: (mebibytes) => `${mebibytes.toFixed(1)} MiB`, words: ["smaller", "larger"] };

export const serveJobs = [
  { name: "`serve` ready", target: { faster: 5 }, rounds: 15, prepare: onFreshServers(timeUntilReady) },
  {
    name: "`serve` memory, workers counted, with three skills in use",
    ...inMebibytes,
    target: { faster: 2 },
    rounds: 3,
    prepare: onFreshServers(memoryInUse),
  },
  throughputJob("`/execute`, fetching 2 KB", loads.execute),
  throughputJob("GraphQL with new variables each time, fetching 2 KB", loads.graphql),
  throughputJob("GraphQL with the same variables, fetching 2 KB", loads.sameGraphql),
  throughputJob("MCP, fetching 2 KB", loads.mcp),
  throughputJob("`/execute`, a bare echo", loads.echo, {}),
  {
    name: "`serve` 1,000 calls at once that each wait 200 ms",
    target: { milliseconds: 1000 },
    rounds: 5,
    prepare: onRunningServers(timeOfThousandSlowCalls),
  },
  {
    name: "`serve` after a million calls",
    ...inMebibytes,
    target: { within: 1.1 },
    rounds: 1,
    prepare: memoryOverTime,
  },
];
