// What each API is sent, and what becomes of each way in which it can fail.
import assert from "node:assert/strict";
import { createServer } from "node:http";
import { describe, test } from "node:test";
import { listen } from "../harness/installing.mjs";
import { activate, providers, runner, shell } from "../harness/running.mjs";
import { call, together } from "../harness/scripted-model.mjs";

for (const provider of providers) {
  const model = ["--model", `${provider}/scripted`];

  describe(provider, () => {
    test("a skill is activated, read and carried out", async (context) => {
      const box = await runner(context, [
        { ...activate(), thinking: "Which skill?" },
        together(call("read_file", { path: "references/guide.md" }), shell("echo 表 🙂")),
        "All aligned: 表 🙂",
      ]);
      const { stdout, stderr } = await box.ask(model);
      assert.equal(stdout, "All aligned: 表 🙂\n");
      assert.equal(stderr, "using the skill tables\nread references/guide.md\n$ echo 表 🙂\n");
      assert.equal(box.sent.model, "scripted");
      assert.deepEqual(box.sent.toolResults.slice(1), ["Numbers go to the right.\n", "表 🙂\n"]);
    });

    test("usage is added up over the calls", async (context) => {
      const box = await runner(context, [activate(), "Done."]);
      const cachedTokens = provider === "ollama" ? 0 : 80;
      const { json } = await box.ask([...model, "--json"]);
      assert.deepEqual(json.usage, { inputTokens: 200, cachedTokens, outputTokens: 20 });
    });

    test("an answer that is not whole fails, and is not asked for again", async (context) => {
      const box = await runner(context);
      for (const [fault, reason] of [
        [{ cut: true }, /cut short by the limit on its length/],
        [{ error: "out of memory" }, /failed in mid-answer: out of memory/],
        [{ error: "the input length exceeds the context length" }, /failed in mid-answer/],
        [{ drop: true }, /dropped before the answer was whole/],
        [{ unfinished: true }, /ended before the answer was whole/],
      ]) {
        box.model.script = [{ text: "Half of", ...fault }];
        box.model.requests = [];
        assert.equal((await box.fails(model, reason)).stdout, "Half of\n");
        assert.equal(box.model.requests.length, 1);
      }
    });

    test("a call from an answer that is not whole is not carried out", async (context) => {
      const box = await runner(context);
      for (const fault of [{ cut: true }, { drop: true }, { unfinished: true }]) {
        box.model.script = [{ ...shell("touch ran"), ...fault }];
        await box.fails([...model, "--workdir", "out"], /error:/);
        assert.deepEqual(box.list("out"), []);
      }
    });

    test("a busy service is tried five times", async (context) => {
      const box = await runner(context);
      for (const status of [408, 429, 500, 503, 529]) {
        box.model.script = [{ status, message: "busy", retryAfter: 0, times: 4, afterwards: "Done." }];
        assert.equal((await box.ask(model)).stdout, "Done.\n");
      }
      box.model.script = [{ status: 503, retryAfter: 0 }];
      box.model.requests = [];
      await box.fails(model, /answered 503.*tried 5 times/);
      assert.equal(box.model.requests.length, 5);
    });

    test("a refusal that will not pass fails at once", async (context) => {
      const box = await runner(context);
      for (const [refusal, reason] of [
        [{ status: 401 }, new RegExp(`answered 401.*\nhint: \\w+ ${provider.toUpperCase()}_API_KEY`)],
        [{ status: 400, message: "bad field" }, /answered 400: bad field/],
        [{ status: 429, message: "insufficient_quota" }, /insufficient_quota/],
        [{ status: 429, retryAfter: 61 }, /asks for a wait of 61 s/],
        [{ status: 429, retryAfter: new Date(Date.now() + 3_600_000).toUTCString() }, /a wait of 3\d{3} s/],
        [{ status: 307, headers: { location: `${box.model.url}/elsewhere` } }, /redirect is not followed/],
      ]) {
        box.model.script = [refusal];
        box.model.requests = [];
        await box.fails(model, reason);
        assert.equal(box.model.requests.length, 1);
      }
      assert.ok(!box.model.visits.some((visit) => visit.includes("elsewhere")));
    });

    test("a model that takes no tools gets the skill inline", async (context) => {
      const refusal = { status: 400, message: "this model does not support tools" };
      const box = await runner(context, ({ tools }) => (tools.length > 0 ? refusal : "Done."));
      const { stderr, json } = await box.ask([...model, "--json"]);
      assert.match(stderr, /does not support tools, so it gets the skill inline/);
      assert.match(box.sent.system, /Align every column/);
      assert.deepEqual(json.activated, ["tables"]);
    });

    test("broken arguments are the model's to correct", async (context) => {
      const box = await runner(context, [call("run_command", '{"command": "ls'), "Sorry."]);
      await box.ask(model);
      assert.deepEqual(box.sent.toolResults, ["The arguments are not a JSON object."]);
    });

    test("a server that is no such API is named as the cause", async (context) => {
      const box = await runner(context);
      const server = createServer((_, response) => response.end("<html>Sign in</html>\n"));
      const address = `http://${await listen(context, server)}`;
      await box.fails([...model, "--base-url", address], /not JSON: <html>|check the base URL/);
    });
  });
}

test("the wait is as Retry-After says, and else half a second at first", async (context) => {
  const box = await runner(context);
  for (const [retryAfter, seconds] of [
    [1, 1],
    ["soon", 0.5],
  ]) {
    const times = [];
    box.model.script = () => (times.push(performance.now()) === 1 ? { status: 429, retryAfter } : "Done.");
    assert.match((await box.ask()).stderr, new RegExp(`trying again in ${seconds} s`));
    assert.ok(times[1] - times[0] > seconds * 950);
  }
});

test("a wait that would outlast --timeout is not begun", async (context) => {
  const box = await runner(context, [{ status: 429, retryAfter: 50 }]);
  await box.fails(["--timeout", "40"], /asks for a wait of 50 s/);
});

describe("Ollama's window", () => {
  const windows = (box) => box.model.requests.map(({ body }) => body.options.num_ctx);
  const pipe = (box, input, status) => box.finish(["run", "./tables"], { input, status });

  test("grows with the prompt, which is never cut", async (context) => {
    const box = await runner(context);
    await pipe(box, "short");
    await pipe(box, "word ".repeat(30_000));
    assert.deepEqual(windows(box), [8192, 65_536]);
    assert.equal(box.sent.prompt.length, 150_000);
    assert.deepEqual([box.sent.body.truncate, box.sent.body.shift], [false, false]);
  });

  test("is doubled when the guess was too low", async (context) => {
    const refusal = { status: 400, message: "the input length exceeds the context length" };
    const box = await runner(context, ({ body }) => (body.options.num_ctx < 30_000 ? refusal : "Done."));
    await box.ask();
    assert.deepEqual(windows(box), [8192, 16_384, 32_768]);
  });

  test("stops at the model's own limit", async (context) => {
    const box = await runner(context, ["Done."], { models: [{ name: "small", contextLength: 3000 }] });
    const { stderr } = await pipe(box, "word ".repeat(5000), 2);
    assert.match(stderr, /exceeds the context length \(3,000 tokens\)\nhint: shorten/);
    assert.deepEqual(windows(box), [3000]);
  });
});
