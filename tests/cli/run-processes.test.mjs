// How commands end, and the machines that the sandbox has to work for.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { runner, shell, sleeper, withoutNamespaces } from "../harness/running.mjs";

const withOffspring = ({ command }) => `trap '' INT TERM HUP; setsid ${command} & (${command} &); ${command}`;

// A run's first command is launched in one way, and its later ones in another.
for (const [which, before] of Object.entries({
  "the first command": [],
  "a later command": [shell("true")],
})) {
  describe(which, () => {
    test("takes what it leaves in the background with it", async (context) => {
      const sleep = sleeper();
      const afterwards = () => sleep.numbers(0).then(() => "Done.");
      const step = shell(`setsid ${sleep.command} & sleep 0.1; echo started`);
      const box = await runner(context, [...before, step, afterwards]);
      await box.ask();
      assert.equal(box.sent.toolResults.at(-1), "started\n");
    });

    test("ends with its descendants at its timeout, and the model goes on", async (context) => {
      const sleep = sleeper();
      const afterwards = () => sleep.numbers(0).then(() => shell("echo next"));
      const box = await runner(context, [
        ...before,
        shell(withOffspring(sleep), { timeout: 1 }),
        afterwards,
        "Done.",
      ]);
      await box.ask();
      assert.deepEqual(box.sent.toolResults.slice(-2), ["[Stopped after 1 s.]", "next\n"]);
    });

    for (const [signal, status] of Object.entries({
      SIGINT: 130,
      SIGTERM: 143,
      SIGHUP: 129,
      SIGKILL: null,
    })) {
      test(`ends with its descendants on ${signal}`, async (context) => {
        const sleep = sleeper();
        const box = await runner(context, [...before, shell(`touch made; ${withOffspring(sleep)}`)]);
        const run = box.launch(["run", "./tables", "-p", "Go"]);
        await sleep.numbers(3);
        run.child.kill(signal);
        assert.equal((await run.ended).status, status);
        await sleep.numbers(0);
        if (signal !== "SIGKILL") assert.match(run.stderr, /the run left files in /);
      });
    }
  });
}

test("--timeout ends a command's descendants, and the run", async (context) => {
  const sleep = sleeper();
  const box = await runner(context, [shell(withOffspring(sleep))]);
  const { stderr } = await box.fails(["--timeout", "2"], /allow longer with --timeout/);
  assert.doesNotMatch(stderr, /after 120 s/);
  await sleep.numbers(0);
});

test("long output keeps its start and end, and a flood is stopped", async (context) => {
  const box = await runner(context);
  const [long, flood, bytes] = await box.results(["seq 100000", "yes", "printf 'a\\377b'"]);
  assert.match(long, /^1\n2\n[\s\S]*\n\[[\d.]+ kB left out\]\n[\s\S]*\n100000\n$/);
  assert.match(flood, /\[Stopped for writing too much\.\]$/);
  assert.ok(long.length < 30_100 && flood.length < 30_100);
  assert.equal(bytes, "a\uFFFDb");
});

test("a command has neither hone's stdin nor its terminal", async (context) => {
  const box = await runner(context, [shell("cat; echo hello >/dev/tty"), "Done."]);
  assert.equal(await box.terminal("hone run ./tables -p Go").exited, 0);
  assert.match(box.sent.toolResults[0], /\/dev\/tty: No such device/);
});

test("where user namespaces are denied, it gives the fix before any model is asked", async (context) => {
  const box = await runner(context);
  await box.ask(); // That it worked elsewhere is remembered.
  box.launcher = withoutNamespaces;
  box.model.visits = [];
  await box.fails([], /the sandbox cannot start: .*\nhint: .*user namespaces.*--no-sandbox/);
  assert.deepEqual(box.model.visits, []);
  await box.finish(["run", "tables", "references/guide.md"]);
});

test("--no-sandbox runs there with the user's rights, and still without the key", async (context) => {
  const box = (await runner(context)).write({ "../home/notes": "private" });
  box.launcher = withoutNamespaces;
  const commands = [`cat ${box.home}/notes`, "cat ~/skills/tables/references/*", "printenv OPENAI_API_KEY"];
  const results = await box.results(commands, ["--no-sandbox"]);
  assert.deepEqual(results, ["private", "Numbers go to the right.\n", "[Exit code 1.]"]);
  assert.ok(box.exists("tables/SKILL.md"));
});

test("with --no-sandbox, Ctrl-C still ends a command and its children", async (context) => {
  const sleep = sleeper();
  const box = await runner(context, [shell(`${sleep.command} & ${sleep.command}`)]);
  const run = box.launch(["run", "./tables", "-p", "Go", "--no-sandbox"]);
  await sleep.numbers(2);
  run.child.kill("SIGINT");
  await sleep.numbers(0);
});
