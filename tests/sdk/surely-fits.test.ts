import assert from "node:assert/strict";
import { test } from "node:test";
import { z } from "zod";
import { surelyFits } from "../../sdk/actions/surely-fits.js";
import { createRandom } from "./support.js";

const { pick } = createRandom(1);

const leaves = [
  ...[z.string(), z.string().min(2), z.number(), z.number().int(), z.number().int().min(2), z.boolean()],
  ...[z.null(), z.any(), z.literal("a"), z.enum(["a", "bc"]), z.date(), z.string().refine(async () => false)],
];

function schemaOf(depth: number): z.ZodTypeAny {
  if (depth === 0) return pick(leaves);
  const inner = () => schemaOf(pick([0, depth - 1]));
  return pick<() => z.ZodTypeAny>([
    () => inner().optional(),
    () => inner().nullable(),
    () => inner().default("a"),
    () => z.union([inner(), inner()]),
    () => z.array(inner()),
    () => z.array(inner()).min(2),
    () => z.record(pick([z.string(), z.string().min(2)]), inner()),
    () => z.object({ a: inner() }),
    () => z.object({ a: inner(), b: inner() }),
    () => z.object({ a: inner() }).strict(),
    () => z.object({}).catchall(inner()),
  ])();
}

function sampleOf(depth: number): unknown {
  if (depth === 0)
    return pick(["a", "bc", 1, 2.5, Number.NaN, true, null, undefined, new Map(), new Array(1)]);
  const inner = () => sampleOf(pick([0, depth - 1]));
  return pick([
    inner,
    () => [inner()],
    () => [inner(), inner()],
    () => ({ a: inner() }),
    () => ({ a: inner(), b: inner() }),
  ])();
}

test("what surely fits, Zod accepts", async () => {
  let fitting = 0;
  for (let round = 0; round < 50_000; round++) {
    const [schema, value] = [schemaOf(pick([0, 1, 2])), sampleOf(pick([0, 1, 2]))];
    if (!surelyFits(schema, value)) continue;
    fitting++;
    assert.equal((await schema.safeParseAsync(value)).error, undefined);
  }
  assert.ok(fitting > 2000, `only ${fitting} fitted`);
});

test("an ordinary result needs no Zod", () => {
  const schema = z.array(
    z.object({ id: z.number().int(), tags: z.record(z.string()).optional(), owner: z.string().nullable() }),
  );
  assert.ok(
    surelyFits(schema, [
      { id: 1, owner: null, more: 1 },
      { id: 2, tags: { a: "b" }, owner: "c" },
    ]),
  );
});
