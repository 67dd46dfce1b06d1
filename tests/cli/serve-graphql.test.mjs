import assert from "node:assert/strict";
import { test } from "node:test";
import { buildClientSchema, getIntrospectionQuery, graphqlSync, printSchema, validateSchema } from "graphql";
import { actionSkill } from "../harness/actions.mjs";
import { serve, someSkills, startApi } from "../harness/serving.mjs";

async function schemaOf(gateway) {
  const query = getIntrospectionQuery({
    specifiedByUrl: true,
    directiveIsRepeatable: true,
    inputValueDeprecation: true,
  });
  const schema = buildClientSchema((await gateway.graphql(query)).data);
  assert.deepEqual(validateSchema(schema), []);
  return schema;
}

const signature = (field) =>
  `(${(field.args ?? []).map(({ name, type }) => `${name}: ${type}`).join(", ")}): ${field.type}`;
const typesOf = (type) => Object.values(type.getFields()).map(({ name, type }) => `${name}: ${type}`);

test("a client rebuilds the schema from introspection, with real types", async (context) => {
  const schema = await schemaOf(await serve(context));
  const [queries, mutations] = [schema.getQueryType().getFields(), schema.getMutationType().getFields()];
  assert.equal(signature(queries.cornerShopListItems), "(perPage: Int): [CornerShopListItemsResult]");
  assert.equal(queries.cornerShopListItems.args[0].defaultValue, 2);
  assert.deepEqual(typesOf(schema.getType("CornerShopListItemsResult")), [
    "itemId: Long",
    "unitPrice: Float",
    "maker: CornerShopListItemsResultMaker",
  ]);
  assert.equal(
    signature(mutations.cornerShopPlaceOrder),
    "(orderLines: [CornerShopPlaceOrderOrderLinesInput!]!, speed: String, giftNote: String, tags: JSON, place: [Float!]): CornerShopPlaceOrderResult",
  );
  assert.match(printSchema(schema), /One of "slow", "fast"/);
  const places = (name) => [name in queries, name in mutations];
  assert.deepEqual(["cornerShopListItems", "cornerShopPlaceOrder", "cornerShopEcho"].map(places), [
    [true, false],
    [false, true],
    [true, true],
  ]);
});

test("arguments reach the action under its own names", async (context) => {
  const gateway = await serve(context);
  const mutation = `mutation ($lines: [CornerShopPlaceOrderOrderLinesInput!]!, $speed: String) {
    order: cornerShopPlaceOrder(orderLines: $lines, speed: $speed, giftNote: null, tags: { a_b: "c" }, place: [1, 2.5]) { received }
  }`;
  for (const itemId of [5e9, 1, 1]) {
    const { data } = await gateway.graphql(mutation, {
      lines: [
        { itemId, weightKg: 0.5 },
        { itemId, weightKg: null },
      ],
      speed: null,
    });
    assert.deepEqual(data.order.received, {
      order_lines: [{ item_id: itemId, weight_kg: 0.5 }, { item_id: itemId }],
      gift_note: null,
      tags: { a_b: "c" },
      place: [1, 2.5],
    });
  }
  assert.match(
    (await gateway.graphql(mutation, { lines: [{ itemId: 1.5 }] })).errors[0].message,
    /Long needs a whole number/,
  );
});

test("random selections give what graphql-js itself gives", async (context) => {
  const gateway = await serve(context);
  const schema = await schemaOf(gateway);
  const items = [
    { itemId: 5e9, unitPrice: 1.5, maker: { fullName: 'Zoë "Z"' } },
    { itemId: 2, unitPrice: 3, maker: null },
  ];
  const rootValue = { ping: "pong", cornerShopListItems: ({ perPage }) => items.slice(0, perPage) };
  let state = 1;
  const pick = (choices) => {
    state = (state * 48271) % 2147483647;
    return choices[state % choices.length];
  };
  const parts = [
    "itemId",
    "a: unitPrice",
    "__typename",
    "maker { fullName }",
    "maker { b: fullName __typename }",
    "...Item",
  ];
  parts.push("unitPrice @skip(if: $flag)", "... @include(if: $flag) { c: itemId }");
  const selection = () => `{ ...Item ${pick(parts)} ${pick(parts)} ${pick(parts)} }`;
  const root = () =>
    pick([
      "ping",
      "__typename",
      `cornerShopListItems ${selection()}`,
      `one: cornerShopListItems(perPage: 1) ${selection()}`,
    ]);
  for (let round = 0; round < 60; round++) {
    const source = `query ($flag: Boolean!) { ${root()} cornerShopListItems @skip(if: $flag) { ...Item } ${root()} ${root()} }
      fragment Item on CornerShopListItemsResult { id: itemId }`;
    for (const flag of [true, false]) {
      const expected = graphqlSync({ schema, source, rootValue, variableValues: { flag } });
      assert.equal(expected.errors, undefined);
      assert.equal(JSON.stringify(await gateway.graphql(source, { flag })), JSON.stringify(expected), source);
    }
  }
});

test("a failure or a wrong value costs its own field alone", async (context) => {
  const gateway = await serve(context);
  const { data, errors, extensions } = await gateway.graphql(
    "{ cornerShopFail ping cornerShopMiscount { count unit } }",
  );
  assert.deepEqual(data, {
    cornerShopFail: null,
    ping: "pong",
    cornerShopMiscount: { count: null, unit: "kg" },
  });
  assert.deepEqual(
    [errors[0].message, errors[0].path, errors[0].locations],
    ["out of stock", ["cornerShopFail"], [{ line: 1, column: 3 }]],
  );
  assert.deepEqual(
    [errors[1].path, errors[1].extensions.code],
    [["cornerShopMiscount", "count"], "BAD_RESULT"],
  );
  assert.match(extensions.warnings[0].message, /count/);
  assert.match((await gateway.graphql("{ relayKeyLength }")).errors[0].message, /api_key/);
});

test("a result of nothing is null, and one too deep to select from is an error", async (context) => {
  const returns = "z.object({ inner: z.any() }).optional()";
  const deep = '() => ({ inner: JSON.parse("[".repeat(300) + "]".repeat(300)) })';
  const skill = actionSkill("odd", {
    none: { returns, execute: "() => {}" },
    deep: { returns, execute: deep },
  });
  const gateway = await serve(context, { "skills/odd.ts": skill });
  const { data, errors } = await gateway.graphql("{ oddNone { inner } oddDeep { inner } }");
  assert.deepEqual([data, errors.map(({ path }) => path)], [{ oddNone: null, oddDeep: null }, [["oddDeep"]]]);
});

test("queries run at once, and mutations in order", async (context) => {
  const api = await startApi(context);
  const gateway = await serve(context, someSkills, { env: api.env });
  const fields = '{ a: relayGet(path: "/held/a") b: relayGet(path: "/held/b") }';
  const query = gateway.graphql(fields);
  await api.holds(2);
  api.release();
  assert.equal((await query).data.b.path, "/held/b");

  const mutation = gateway.graphql(`mutation ${fields}`);
  await api.holds(1);
  await gateway.execute("relay", "get", { path: "/" });
  assert.equal(api.release().length, 1);
  await api.holds(1);
  api.release();
  assert.equal((await mutation).data.a.path, "/held/a");
});

test("docs can be queried", async (context) => {
  const gateway = await serve(context);
  const { data } = await gateway.graphql(
    '{ skills { name doc } skill(name: "corner-shop") { title actions { field effect } } }',
  );
  assert.deepEqual(
    data.skills.map(({ doc }) => doc.trim()),
    ["# Using the corner-shop", "# Using the relay", "Follow references/guide.md."],
  );
  assert.deepEqual(
    data.skill.actions.slice(0, 3).map(({ effect }) => effect),
    ["read", "write", null],
  );
});

test("odd names, recursion and unions get types, and clashes are reported", async (context) => {
  const above = `let calls = 0;
    const tree = z.object({ node_name: z.string(), kids: z.array(z.lazy(() => tree)).optional() });
    const nest = z.array(z.lazy(() => nest));
    const sample = { a_b: 1, aB: 2, "a-b": 3, "24hr": 4, _id: 5, __x: 6, 名: 7 };
    const odd = z.object(Object.fromEntries(Object.keys(sample).map((key) => [key, z.number()])));
    const either = z.union([z.object({ cat: z.string() }), z.object({ dog: z.boolean() })]);`;
  const action = {
    params: "z.object({ tree, stamp: z.number().default(() => ++calls) })",
    returns: "z.object({ tree, stamp: z.number(), odd, either, nest })",
    execute: '(params) => ({ ...params, odd: sample, either: { cat: "x" }, nest: [[]] })',
  };
  const gateway = await serve(context, {
    "skills/3d/skill.ts": actionSkill("3d", { walk: action }, { above }),
    "skills/git/skill.ts": actionSkill("git", { hub_list: '() => "git"' }),
    "skills/git-hub/skill.ts": actionSkill("git-hub", { list: '() => "git-hub"' }),
  });
  const names = Object.keys((await schemaOf(gateway)).getQueryType().getFields()).filter((name) =>
    name.startsWith("git"),
  );
  assert.equal(names.length, 2);
  for (const name of names) assert.match(name, /^gitHubList_[0-9a-f]{8}$/);
  assert.deepEqual(Object.values((await gateway.graphql(`{ ${names.join(" ")} }`)).data), ["git", "git-hub"]);
  await gateway.running.waitFor(
    /field `gitHubList` would have two meanings.*`aB` would have two meanings, so `a-b` is `aB2`/s,
  );

  const walk = () =>
    gateway.graphql(`{ walk: _3dWalk(tree: { nodeName: "a", kids: [{ nodeName: "b" }] }) {
    tree { kids { nodeName kids { nodeName } } } stamp odd { a_b aB aB2 _24hr _id _x _ } either { cat dog } nest } }`);
  const { stamp, ...rest } = (await walk()).data.walk;
  assert.deepEqual(rest, {
    tree: { kids: [{ nodeName: "b", kids: null }] },
    odd: { a_b: 1, aB: 2, aB2: 3, _24hr: 4, _id: 5, _x: 6, _: 7 },
    either: { cat: "x", dog: null },
    nest: [[]],
  });
  assert.ok((await walk()).data.walk.stamp > stamp, "the action computes its own default");
});

test("a query past a limit is refused, and calls nothing", async (context) => {
  const gateway = await serve(context);
  const repeated = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join(" ");
  const doubling = repeated(
    40,
    (index) => `fragment F${index} on Query { ...F${index + 1} ...F${index + 1} }`,
  );
  for (const [query, message] of [
    [`{ ${"a { ".repeat(20)} b ${"}".repeat(21)}`, /limit of 20 levels/],
    [`{ ${"a { ".repeat(7000)}`, /limit of 20 levels/],
    [`{ ${repeated(33, (index) => `a${index}: cornerShopFail`)} }`, /limit of 32 aliases/],
    [`{ ${repeated(32, (index) => `a${index}: cornerShopFail`)} cornerShopFail }`, /limit of 32 actions/],
    [
      `{ __schema { ${repeated(5, (index) => `a${index}: types { name }`)} } }`,
      /limit of 4 aliases in __schema/,
    ],
    [`{ ${"ping ".repeat(3000)} }`, /limit of 32 repeats/],
    [`{ ...F0 } ${doubling}`, /limit of 5000 selections/],
    [`{ ping ${"@a ".repeat(9000)} }`, /15000 tokens/],
    [`{ cornerShopEcho(text: "${"x".repeat(100_000)}") }`, /limit of 100000 characters/],
    ["{ ...A } fragment A on Query { ...A }", /Cannot spread fragment "A" within itself/],
    ["{ ping", /Syntax Error/],
  ]) {
    const { data, errors } = await gateway.graphql(query);
    assert.match(errors[0].message, message);
    assert.equal(data, undefined);
  }
  for (const body of [
    "",
    "null",
    "[]",
    { query: 1 },
    { query: "{ ping }", variables: [] },
    "[".repeat(100_000),
  ])
    assert.equal((await gateway.send("/api/graphql", body)).status, 400);
  assert.deepEqual((await gateway.send("/api/calls")).json, []);
});
