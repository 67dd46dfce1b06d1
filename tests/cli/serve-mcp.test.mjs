import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { test } from "node:test";
import { actionSkill } from "../harness/actions.mjs";
import { program, Sandbox, skillText } from "../harness/sandbox.mjs";
import { serve, someSkills } from "../harness/serving.mjs";

test("each action is a tool, with both schemas", async (context) => {
  const gateway = await serve(context);
  const tools = new Map((await gateway.mcp("tools/list")).result.tools.map((tool) => [tool.name, tool]));
  const [list, order] = [tools.get("corner-shop_list_items"), tools.get("corner-shop_place_order")];
  assert.deepEqual([list.annotations, order.annotations], [{ readOnlyHint: true }, { readOnlyHint: false }]);
  assert.equal(list.inputSchema.properties.per_page.maximum, 100);
  assert.equal(list.outputSchema.properties.result.type, "array");
  assert.equal(order.outputSchema.properties.line_count.type, "integer");
  assert.equal(order.inputSchema.properties.place.prefixItems.length, 2);

  const items = await gateway.tool(list.name, { per_page: 1 });
  assert.deepEqual(items.structuredContent, { result: JSON.parse(items.text) });
  assert.equal((await gateway.tool(order.name, { order_lines: [] })).structuredContent.line_count, 0);
  assert.equal((await gateway.tool("corner-shop_echo", { text: 'a "b"\n' })).text, 'a "b"\n');

  const refused = await gateway.tool("corner-shop_echo", { text: 1 });
  assert.equal(refused.isError, true);
  assert.match(JSON.parse(refused.text).error, /^Parameter validation failed: text/);
  const wrong = await gateway.tool("corner-shop_miscount");
  assert.deepEqual([wrong.isError, wrong.structuredContent._unexpected.result.count], [undefined, "three"]);
});

test("tool names are distinct, and short enough for model APIs", async (context) => {
  const gateway = await serve(context, {
    "skills/activate/skill.ts": actionSkill("activate", { skill: "() => 1", ["x".repeat(60)]: "() => 2" }),
  });
  const [own, ...names] = await gateway.toolNames();
  assert.equal(own, "activate_skill");
  for (const [index, name] of names.entries()) {
    assert.match(name, /^activate_\w{1,46}_[0-9a-f]{8}$/);
    assert.equal((await gateway.tool(name)).text, String(index + 1));
  }
  await gateway.running.waitFor(/MCP tool `activate_skill` would have two meanings/);
});

test("a plain skill is activated, and only its own files are read", async (context) => {
  const long = "é".repeat(50_000);
  const gateway = await serve(context, {
    ...someSkills,
    "outside.txt": "outside",
    "skills/tables/.env": "KEY=value",
    "skills/tables/long.txt": `x${long}`,
    "skills/tables/chart.png": "PNG",
    "skills/tables/data.bin": "\0",
    "skills/manual/SKILL.md": skillText("manual", { fields: "disable-model-invocation: true\n" }),
  });
  gateway.box.link("skills/tables/link.txt", "../../outside.txt");
  const [activation] = (await gateway.mcp("tools/list")).result.tools;
  assert.deepEqual(activation.inputSchema.properties.name.enum, ["corner-shop", "relay", "tables"]);
  assert.match(activation.inputSchema.properties.name.description, /tables: Converts tables/);
  const { text } = await gateway.tool("activate_skill", { name: "tables" });
  assert.match(
    text,
    /^Follow references\/guide.md.*\n- chart.png\n- data.bin\n- long.txt\n- references\/guide.md$/s,
  );
  assert.match(
    (await gateway.tool("activate_skill", { name: "relay" })).text,
    /^# Using the relay.*- relay_get/s,
  );

  const read = (path, offset) => gateway.tool("read_skill_file", { name: "tables", path, offset });
  assert.equal((await read("./references/guide.md")).text, "Columns first.\n");
  assert.deepEqual((await read("chart.png")).content[1], {
    type: "image",
    mimeType: "image/png",
    data: btoa("PNG"),
  });
  const [, first, offset] = (await read("long.txt")).text.match(/^(.*)\n\n\[.* offset (\d+)\]$/);
  assert.equal(first + (await read("long.txt", Number(offset))).text, `x${long}`);
  for (const path of [
    ".env",
    "link.txt",
    "../../outside.txt",
    gateway.box.path("outside.txt"),
    "../relay/skill.ts",
    "references",
    "data.bin",
  ])
    assert.equal((await read(path)).isError, true, path);
  assert.equal((await gateway.tool("read_skill_file", { name: "relay", path: "skill.ts" })).isError, true);
});

test("--compact offers search, describe and call, within the token's grants", async (context) => {
  const gateway = await serve(context, someSkills, { args: ["skills", "--compact"] });
  const found = async (caller, query) =>
    JSON.parse((await caller.tool("search", { query })).text).matches.map(({ name }) => name);
  assert.deepEqual(await gateway.toolNames(), ["search", "describe", "call"]);
  assert.equal((await found(gateway, "placing Orders"))[0], "corner-shop_place_order");
  assert.equal((await found(gateway, "convert a table"))[0], "tables");
  assert.deepEqual(await found(gateway), ["corner-shop", "relay", "tables"]);
  assert.deepEqual(await found(gateway, "zebra"), []);

  const described = JSON.parse((await gateway.tool("describe", { name: "corner-shop_echo" })).text);
  assert.deepEqual(described.inputSchema.required, ["text"]);
  assert.match((await gateway.tool("describe", { name: "tables" })).text, /^Follow/);
  for (const input of [{ text: "hi" }, '{"text":"hi"}'])
    assert.equal((await gateway.tool("call", { name: "corner-shop_echo", arguments: input })).text, "hi");
  const file = { name: "read_skill_file", arguments: { name: "tables", path: "references/guide.md" } };
  assert.equal((await gateway.tool("call", file)).text, "Columns first.\n");

  const agent = gateway.allowing("agent", "corner-shop.echo");
  assert.deepEqual(await found(agent, "order items tables"), []);
  for (const tool of ["describe", "call"])
    assert.match((await agent.tool(tool, { name: "corner-shop_fail" })).text, /no tool named/);
});

test("--stdio answers all that it was sent, and writes nothing else to stdout", (context) => {
  const message = (id, method, params) => JSON.stringify({ jsonrpc: "2.0", id, method, params });
  const lines = [
    message(1, "initialize", { protocolVersion: "2024-11-05" }),
    "{nope",
    "x".repeat(17_000_000),
    message(2, "tools/call", { name: "corner-shop_echo", arguments: { text: "hi" } }),
  ];
  const box = new Sandbox(context).write({ ...someSkills, "input.txt": lines.join("\r\n") });
  const file = fs.openSync(box.path("input.txt"));
  context.after(() => fs.closeSync(file));
  for (const source of [{ input: box.read("input.txt") }, { stdio: [file, "pipe", "pipe"] }]) {
    const options = { cwd: box.root, env: box.env, encoding: "utf8", ...source };
    const { status, stdout, stderr } = spawnSync(program, ["serve", "--stdio", "skills"], options);
    const [greeting, broken, large, echo] = stdout
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line));
    assert.deepEqual(
      [
        status,
        greeting.result.protocolVersion,
        broken.error.code,
        large.error.code,
        echo.result.content[0].text,
      ],
      [0, "2024-11-05", -32700, -32600, "hi"],
    );
    assert.equal(JSON.parse(stderr).caller, "stdio");
  }
});
