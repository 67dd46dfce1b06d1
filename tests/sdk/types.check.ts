// Assertions about inferred types. The compiler checks this file; nothing runs it.
import {
  type ArgSpec,
  type ArgsSchema,
  type CommandSpec,
  createRouter,
  type HttpResponse,
  httpGet,
  type ResolvedArgs,
  type Router,
  writeResult,
} from "hone/runtime";
import { type CaptureResult, captureOutput, runSkill } from "hone/testing";

type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
declare function assertType<Expected>(): <Actual>(
  value: Actual,
  ...mismatch: Same<Actual, Expected> extends true ? [] : [never]
) => void;
declare const maybeMode: "a" | undefined;
declare const condition: boolean;

// @ts-expect-error The assertion itself can fail.
assertType<string>()(condition);

const router = createRouter({
  name: "sample",
  commonArgs: { verbose: { type: "boolean" }, id: { type: "string" } },
});

router.command({
  name: "inline",
  description: "",
  args: {
    id: { type: "number" },
    text: { type: "string" },
    tags: { type: "list", default: ["a"] },
    data: { type: "json" },
    required: { type: "string", choices: ["a", "b"], required: true },
    defaulted: { type: "string", choices: ["a", "b"], default: "a" },
    optional: { type: "string", choices: ["a", "b"] },
    stray: { type: "string", choices: ["a", "b"], default: "auto" },
    maybeDefaulted: { type: "string", choices: ["a", "b"], default: maybeMode },
    maybeRequired: { type: "string", choices: ["a", "b"], required: condition },
  },
  handler(args, raw) {
    assertType<boolean>()(args.verbose);
    assertType<number>()(args.id);
    assertType<string>()(args.text);
    assertType<string[]>()(args.tags);
    assertType<unknown>()(args.data);
    assertType<"a" | "b">()(args.required);
    assertType<"a" | "b">()(args.defaulted);
    assertType<"a" | "b" | "">()(args.optional);
    assertType<"a" | "b" | "auto">()(args.stray);
    assertType<"a" | "b" | "">()(args.maybeDefaulted);
    assertType<"a" | "b" | "">()(args.maybeRequired);
    assertType<string[]>()(raw._);
    args.text = "arguments may be reassigned";
    writeResult<Record<string, unknown>>(args);
    // @ts-expect-error An undeclared name is a typo.
    writeResult(args.txet);
  },
});

router.command({ name: "common-only", description: "", handler: ({ id }) => assertType<string>()(id) });

// @ts-expect-error There is no such type.
router.command({ name: "bad", description: "", args: { when: { type: "date" } }, handler() {} });

// Schemas, handlers and commands that are declared apart from the router.
const schema = {
  limit: { type: "number" },
  mode: { type: "string", choices: ["a", "b"] as const, default: "a" },
} satisfies ArgsSchema;

function handler(args: ResolvedArgs<typeof schema>): void {
  assertType<number>()(args.limit);
  assertType<"a" | "b">()(args.mode);
}

const command: CommandSpec<typeof schema> = { name: "apart", description: "", args: schema, handler };
router.command(command);
createRouter({ name: "bare" }).command(command);

const token: ArgSpec<"string"> = { type: "string", required: true };
const untyped: CommandSpec = { name: "untyped", description: "", args: { token }, handler: writeResult };
router.command(untyped);

function register(target: Router): Router {
  return target.command({
    name: "registered",
    description: "",
    args: { token },
    handler: async (args: { token: string }) => writeResult(args.token),
  });
}
register(router);
register(createRouter({ name: "bare" }));

const response = await httpGet<{ id: number }>("/");
assertType<HttpResponse<{ id: number }>>()(response);
assertType<{ id: number } | null>()(response.data);
assertType<CaptureResult>()(await captureOutput(() => router.run(process.argv.slice(2))));
assertType<CaptureResult>()(await runSkill(["inline"], { env: process.env, input: "" }));
