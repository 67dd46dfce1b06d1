import assert from "node:assert/strict";
import { test } from "node:test";
import {
  AuthError,
  BusinessApiError,
  HttpError,
  handleCliError,
  notify,
  SkillError,
  UserInputError,
  type WriteErrorOptions,
  writeError,
  writeResult,
} from "hone/runtime";
import { captureOutput } from "hone/testing";
import { errorLine } from "./support.js";

async function printed(error: unknown, options?: WriteErrorOptions): Promise<Record<string, unknown>> {
  return errorLine(await captureOutput(() => writeError(error, options)));
}

test("a result is one line on stdout, and progress goes to stderr", async () => {
  const output = await captureOutput(() => {
    notify("Working");
    writeResult({ text: "a\nb" });
  });
  assert.deepEqual([output.stdout, output.stderr], ['{"text":"a\\nb"}\n', "\u2139\uFE0F  Working\n"]);
  assert.equal(output.exitCode, 0);
});

test("an undefined result prints null", async () => {
  assert.equal((await captureOutput(() => writeResult(undefined))).stdout, "null\n");
});

test("an error line keeps its keys in order, and extra may overwrite them", async () => {
  const line = await printed(new SkillError("OWN", "Failed", [1]), {
    code: "NEW",
    extra: { id: 2, ok: null },
  });
  assert.equal(JSON.stringify(line), '{"ok":null,"code":"NEW","error":"Failed","details":[1],"id":2}');
  assert.deepEqual(await printed("Plain"), { ok: false, code: "UNKNOWN_ERROR", error: "Plain" });
});

test("only an unexpected error is printed with its stack", async () => {
  const bug = new TypeError("Broken");
  assert.equal(errorLine(await captureOutput(() => handleCliError(bug))).stack, bug.stack);
  assert.equal("stack" in errorLine(await captureOutput(() => handleCliError(new AuthError("No")))), false);
});

test("each error class has its own name and code", () => {
  const errors = [
    new UserInputError(""),
    new AuthError(""),
    new HttpError(0, "", ""),
    new SkillError("OWN", ""),
  ];
  assert.deepEqual(
    errors.map(({ name, code }) => `${name} ${code}`),
    ["UserInputError USER_INPUT_ERROR", "AuthError AUTH_ERROR", "HttpError HTTP_ERROR", "SkillError OWN"],
  );
});

test("a business error derives its code and carries its hint", () => {
  const error = new BusinessApiError(-14, "Expired", { hintMap: { "-14": "Sign in" }, details: 1 });
  assert.deepEqual(
    [error.name, error.code, error.bizCode, error.message, error.details],
    ["BusinessApiError", "BIZ_-14", -14, "[code=-14] Expired（Sign in）", 1],
  );
  assert.equal(new BusinessApiError("QUOTA", "").code, "QUOTA");
  assert.equal(new BusinessApiError(1, "", { errorCode: "OWN" }).code, "OWN");
  assert.equal(new BusinessApiError("toString", "No", { hintMap: {} }).message, "[code=toString] No");
});

test("an HttpError prints its status and URL last", async () => {
  assert.equal(
    JSON.stringify(await printed(new HttpError(404, "http://127.0.0.1/a?b=1", "Gone", 2))),
    '{"ok":false,"code":"HTTP_ERROR","error":"Gone","details":2,"status":404,"url":"http://127.0.0.1/a?b=1"}',
  );
});

test("a printed URL holds no credentials", async () => {
  const cases = {
    "http://user:p@ss@127.0.0.1/@scope?to=a@b": "http://127.0.0.1/@scope?to=a@b",
    "/a?access_token=x&apiKey=x&X-Amz-Signature=x":
      "/a?access_token=REDACTED&apiKey=REDACTED&X-Amz-Signature=REDACTED",
    "/a?sig=x&code=x#id_token=x": "/a?sig=REDACTED&code=REDACTED#id_token=REDACTED",
    "/a?author=x&assignee=x&keyword=x": "/a?author=x&assignee=x&keyword=x",
  };
  for (const [url, shown] of Object.entries(cases)) {
    const error = new HttpError(500, url, `GET ${url} failed`);
    const line = await printed(error);
    assert.deepEqual([line.url, line.error, error.url], [shown, `GET ${shown} failed`, url]);
  }
});

test("an error is printed even if its details are circular or hold a BigInt", async () => {
  const shared = { id: 2n ** 64n };
  const details: Record<string, unknown> = { first: shared, second: shared };
  details.inner = [details];
  const id = "18446744073709551616";
  const line = await printed(new SkillError("OWN", "Failed", details));
  assert.deepEqual(line.details, { first: { id }, second: { id }, inner: ["[Circular]"] });
});

test("an error is printed even if it cannot be turned into text", async () => {
  const line = await printed(new SkillError("OWN", "Failed", { toJSON: () => assert.fail("unprintable") }));
  assert.deepEqual(line, { ok: false, code: "OWN", error: "Failed", details: "[Unprintable]" });
  assert.equal((await printed(Object.create(null))).error, "[Unprintable]");
});
