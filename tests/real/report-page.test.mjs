// The HTML report, in real Chromium.
import assert from "node:assert/strict";
import fs from "node:fs";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { evaluator, honeEngine, saying } from "../harness/evaluating.mjs";
import { enlarge, variedRun } from "../harness/reporting.mjs";
import { activate, shell } from "../harness/running.mjs";
import { skillText } from "../harness/sandbox.mjs";
import { launchChromium } from "../peers/chromium.mjs";
import { confineToLoopback } from "../peers/loopback.mjs";

confineToLoopback();

const cleanups = [];
let browser;
let varied;

before(async () => {
  [browser, varied] = await Promise.all([
    launchChromium(),
    variedRun({ after: (cleanup) => cleanups.push(cleanup) }),
  ]);
});
after(async () => {
  await browser.close();
  for (const cleanup of cleanups) await cleanup();
});

/** Fails the test if the page logs anything, throws, or asks for any other file. */
async function open(t, box, folder, { hash = "", ...options } = {}) {
  const page = await browser.newPage(options);
  const address = pathToFileURL(box.path(folder, "report.html")).href;
  const surprises = [];
  page.on("console", (message) => surprises.push(message.text()));
  page.on("pageerror", (error) => surprises.push(error.message));
  page.on("request", (request) => request.url().startsWith(address) || surprises.push(request.url()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(surprises, []);
  });
  await page.goto(address + hash);
  return Object.assign(page, { surprises });
}

const openVaried = (t, options) => open(t, varied, "tables-workspace/pooled-1-3", options);
const ids = (page) => page.locator("a.case").allTextContents();
const words = async (locator) => (await locator.innerText()).replace(/\s+/g, " ");
const arm = (page, name) => page.getByRole("article", { name, exact: true });
const titleIs = (page, id) =>
  page.getByRole("dialog").getByRole("heading", { name: id, exact: true }).waitFor();

test("the verdict, the errors and the figures are shown, and the lift is plotted where it lies", async (t) => {
  const page = await openVaried(t);
  assert.equal(await page.locator("h1").innerText(), "1 of 6 cases fails, and 1 is flaky");
  assert.match(
    await words(page.locator(".notices")),
    /^6 trials ended in an error\..* 6× .*the prompt is too long/,
  );

  const [rates, adds] = await Promise.all([0, 1].map((index) => words(page.locator(".figure").nth(index))));
  assert.match(rates, /73% With the skill 23% to 98% 20% Without the skill 1% to 72%/);
  assert.match(rates, /With the skill 3 80% 60% Without the skill 3 20% 20%/);
  assert.match(adds, /\+53 points −32 to \+100 .* This could be chance.* Tokens 132 220 1.7×/);

  const track = page
    .locator(".figure")
    .nth(1)
    .getByRole("img", { name: /interval/ });
  const [axis, dot] = await Promise.all([track.boundingBox(), track.locator(".point").boundingBox()]);
  const plotted = ((dot.x + dot.width / 2 - axis.x) / axis.width) * 2 - 1;
  assert.ok(Math.abs(plotted - 8 / 15) < 0.01, `the dot is at ${plotted}`);
});

test("the grid puts failures first, marks flaky cases, and filters", async (t) => {
  const page = await openVaried(t);
  assert.deepEqual((await ids(page)).slice(0, 3), ["keeps-units", "sorts-rows", "huge-table"]);
  assert.match(await words(page.getByRole("row", { name: /sorts-rows/ })), /Flaky.*\(missing.*2\/3 0\/3/);
  await page.getByRole("radio", { name: /^Flaky/ }).check();
  assert.deepEqual(await ids(page), ["sorts-rows"]);
  await page.getByRole("radio", { name: /^All/ }).check();
  await page.getByRole("searchbox").fill("TOO long");
  assert.deepEqual(await ids(page), ["huge-table"]);
  await page.getByRole("searchbox").fill("nothing like it");
  assert.equal(await page.getByRole("status").innerText(), "No case matches");
  await page.getByRole("searchbox").fill("");
  await page.getByRole("combobox").selectOption({ index: 1 });
  assert.equal((await ids(page))[0], "aligns-numbers");
});

test("a case shows both arms side by side, with checks, tool calls and diffs", async (t) => {
  const page = await openVaried(t, { hash: "#case=aligns-numbers" });
  const [own, bare] = [arm(page, "With the skill"), arm(page, "Without the skill")];
  assert.match(await words(own), /Tokens 500 in, 50 out Activated tables/);
  assert.match(
    await words(own),
    /files_exist: "prices.md" all exist A weak check: it passes as well without the skill/,
  );
  assert.match(await words(bare), /prices.md lacks "----:" Judge Skipped Not judged, since a gate failed/);
  const [left, right] = await Promise.all(
    [own, bare].map((side) => side.getByRole("heading", { name: "Transcript" }).boundingBox()),
  );
  assert.ok(left.y === right.y && left.x < right.x);

  const command = own.locator(".tool", { hasText: "run_command" });
  await command.locator("summary").click();
  assert.match(await words(command), /command cat prices.md && rm old.txt Result .*Tea\|3.50/);
  assert.match(await words(own.locator(".tool.failed")), /^read_file style.md Failed/);

  const diff = own.locator(".file", { hasText: "prices.md" });
  assert.equal(await diff.locator("del").first().textContent(), "Item|Price");
  assert.equal(await diff.locator("ins").last().textContent(), "| Cake | 12.00 |");
  assert.equal(await diff.locator(".line.ins").last().getAttribute("data-after"), "6");
});

test("judges, turns and errors are shown", async (t) => {
  const page = await openVaried(t, { hash: "#case=keeps-units" });
  const own = arm(page, "With the skill");
  assert.match(
    await words(own),
    /Judge format, by rules Passed .* Judge meaning, by a model Failed .* Every unit is kept .*missed 2/,
  );
  await page.goto(`${page.url().split("#")[0]}#case=asks-first`);
  await titleIs(page, "asks-first");
  assert.match(
    await words(own),
    /Turn 1 Completed User Make it narrower\. Agent Which column may go\? Turn 2/i,
  );
  assert.match(await words(arm(page, "Without the skill")), /Turn 1 Failed/i);
  await page.goto(`${page.url().split("#")[0]}#case=huge-table`);
  await titleIs(page, "huge-table");
  assert.match(await words(own.locator(".notice")), /the prompt is too long/);
});

test("the keyboard reaches everything, and focus comes back to the row", async (t) => {
  const page = await openVaried(t);
  const focused = () => page.evaluate(() => document.activeElement.textContent);
  for (const key of ["/", "Tab", "Tab", "Tab", "ArrowDown"]) await page.keyboard.press(key);
  assert.equal(await focused(), "sorts-rows");
  await page.keyboard.press("Enter");
  await titleIs(page, "sorts-rows");

  const own = arm(page, "With the skill");
  assert.match(await words(own.locator("h3")), /Failed ?run 2/);
  for (const key of ["Tab", "Tab", "Tab", "Tab", "ArrowRight"]) await page.keyboard.press(key);
  await own.getByText("run 3").waitFor();
  await page.keyboard.press("ArrowLeft");
  await own.getByText("run 2").waitFor();

  await page.keyboard.press("j");
  await titleIs(page, "huge-table");
  await page.keyboard.press("Escape");
  await page.waitForURL(/#all$/);
  await page.locator("a.case:focus", { hasText: "huge-table" }).waitFor();
  await page.keyboard.press("Enter");
  await titleIs(page, "huge-table");
  await page.goBack();
  await page.getByRole("dialog").waitFor({ state: "hidden" });
});

test("on a phone, in the dark, nothing is wider than the screen and one arm shows at a time", async (t) => {
  const page = await openVaried(t, {
    viewport: { width: 340, height: 700 },
    colorScheme: "dark",
    hasTouch: true,
  });
  const width = (selector) => page.locator(selector).evaluate((node) => node.scrollWidth);
  assert.equal(await width("html"), 340);
  assert.equal(
    await page.locator("body").evaluate((node) => getComputedStyle(node).backgroundColor),
    "rgb(19, 20, 22)",
  );
  await page.getByRole("link", { name: "aligns-numbers" }).tap();
  await arm(page, "With the skill").waitFor();
  assert.equal(await width("dialog"), 340);
  assert.equal(await page.getByRole("article").count(), 1);
  await page.getByRole("radio", { name: /Without the skill/ }).check();
  assert.match(await words(page.getByRole("article")), /^Without the skill/);
});

test("what an agent writes stays text", async (t) => {
  const markup = '</script><!--<script>window.ran=1</script><img src="x.png" onerror="window.ran=1">{{ 1 }}';
  const box = await evaluator(t, [shell(`echo '${markup}' | tee '<img src=y.png>'`), `${markup}\u001b[2J`]);
  box.suite(
    { odd: { id: '<b>&case="1" 表', title: markup, ...saying(markup, "absent") } },
    { engine: honeEngine },
  );
  await box.evaluate([], { status: 1 });
  const page = await open(t, box, box.folder());
  await page.locator("a.case").click();
  await titleIs(page, '<b>&case="1" 表');
  assert.equal(await page.locator(".answer").textContent(), `${markup}<U+001B>[2J`);
  assert.equal(await page.locator("ins").textContent(), markup);
  assert.equal(await page.locator(".file .path").textContent(), "<img src=y.png>");
  assert.deepEqual(await page.evaluate(() => [window.ran, document.querySelectorAll("img, b").length]), [
    undefined,
    0,
  ]);

  // Were the page itself at fault, its policy would still hold.
  const refusals = await page.evaluate(async () => {
    const attempts = [() => document.body.insertAdjacentHTML("beforeend", "<i></i>"), () => fetch("data:,")];
    return Promise.all(
      attempts.map((attempt) =>
        Promise.resolve()
          .then(attempt)
          .then(
            () => "done",
            (error) => error.name,
          ),
      ),
    );
  });
  assert.deepEqual(refusals, ["TypeError", "TypeError"]);
  assert.match(page.surprises.splice(0).join("\n"), /TrustedHTML[\s\S]*Content Security Policy/);
});

test("a run that stopped says so, and shows what is missing and what was reused", async (t) => {
  const box = await evaluator(t, ["a b c"]);
  box.suite({ first: saying("a"), second: saying("b"), third: saying("c") }, { engine: honeEngine });
  await box.evaluate(["--include-case-name", "first"]);
  await box.evaluate(["--reuse", "--max-tokens", "1"], { status: 2 });
  const page = await open(t, box, box.folder());
  assert.equal(await page.locator("h1").innerText(), "The run did not finish");
  assert.match(
    await words(page.locator(".notices")),
    /^1 planned trial did not run\. .*--max-tokens.* 1 trial came from earlier runs/,
  );
  assert.equal(
    await page.getByRole("row", { name: /third/ }).getByRole("img", { name: "Not run" }).count(),
    1,
  );
  assert.equal(
    await page
      .getByRole("row", { name: /first/ })
      .getByRole("img", { name: /reused/ })
      .count(),
    1,
  );
});

test("a gate's page is headed by its verdict, and sets the new version beside the old", async (t) => {
  const box = await evaluator(t, [
    activate(),
    ({ text }) => (text.includes("Align every column") ? "a b" : "a"),
  ]);
  box.suite({ steady: saying("a"), broken: saying("b") }, { engine: honeEngine });
  fs.cpSync(box.path("tables"), box.path("old/tables"), { recursive: true });
  box.write({ "tables/SKILL.md": skillText("tables") });
  await box.finish(["eval", "gate", "tables", "--against", "old/tables"], { status: 1 });
  const page = await open(t, box, box.folder("gate-1"));
  assert.equal(await page.locator("h1").innerText(), "Regression against old/tables, in broken");
  assert.match(await words(page.getByRole("row").nth(1)), /^broken ?Regressed/);
  await page.getByRole("link", { name: "broken" }).click();
  assert.match(await words(arm(page, "With the old skill")), /Passed.* ANSWER a b /);
});

test("skilled's result.json is shown, with no transcripts", async (t) => {
  const box = await evaluator(t);
  const row = {
    configuration: "with_skill",
    duration_ms: 61_000,
    turns: 1,
    input_tokens: 9,
    output_tokens: 3,
  };
  const grading = {
    status: "FAIL",
    assertion_results: [{ text: "Names the total", passed: false, evidence: "It does not" }],
  };
  const results = [
    { ...row, case_id: "sum", status: "FAIL", prompt: "Add 2 and 2", response: "Five", grading },
    { ...row, case_id: "later", status: "SKIP", grading: null },
  ];
  box.write({
    "old/result.json": JSON.stringify({
      skill_name: "sums",
      schema_version: "v1alpha1",
      engine_name: "codex",
      case_results: results,
    }),
  });
  await box.finish(["eval", "report", "old/result.json", "--format", "html"]);
  const page = await open(t, box, "old", { hash: "#case=sum" });
  assert.equal(await page.locator("h1").textContent(), "1 of 2 cases fails");
  assert.match(
    await words(arm(page, "With the skill")),
    /1 min 1 s Tokens 9 in, 3 out .* Names the total It does not ANSWER Five$/,
  );
});

test("a damaged or absent trial spoils only its own transcript", async (t) => {
  const box = await evaluator(t);
  box.suite({ damaged: saying("a"), absent: saying("b") });
  await box.evaluate();
  box.write({ [`${box.folder()}/damaged/with_skill/trial.json`]: "{" });
  fs.rmSync(box.path(box.folder(), "absent"), { recursive: true });
  await box.finish(["eval", "report", box.folder(), "--format", "html"]);
  const page = await open(t, box, box.folder(), { hash: "#case=damaged" });
  assert.match(await words(page.getByRole("article")), /It cannot be shown: .*trial.json is damaged/);
  await page.keyboard.press("j");
  await titleIs(page, "absent");
  assert.match(
    await words(page.getByRole("article")),
    /ANSWER b TRANSCRIPT It cannot be shown: its files are not beside/,
  );
});

test("10,000 trials fit in 25 MB: failures keep their transcripts, and the page says what it left out", async (t) => {
  const folder = enlarge(varied, 10_000, ({ result, transcript }) => {
    const isLong = result.case_id === "keeps-units-0";
    transcript.push({
      role: "assistant",
      content: isLong ? `start${"é".repeat(100_000)}end` : "word ".repeat(600),
    });
    if (isLong) transcript.unshift(...Array(20_000).fill({ role: "assistant", content: "Again." }));
  });
  await varied.finish(["eval", "report", folder, "--format", "html"]);
  const { size } = fs.statSync(varied.path(folder, "report.html"));
  assert.ok(size > 24e6 && size <= 25e6, `${size} bytes`);

  const page = await open(t, varied, folder);
  assert.match(
    await words(page.locator(".notices")),
    /held to 25 MB\. It leaves out the transcripts and file changes of [\d,]+ trials\./,
  );
  assert.equal(await page.getByRole("status").innerText(), "100 of 5,000 cases");
  await page.getByRole("button", { name: "Show more" }).click();
  assert.equal((await ids(page)).length, 200);

  const transcriptOf = async (id) => {
    await page.evaluate((hash) => location.replace(hash), `#case=${id}`);
    await titleIs(page, id);
    return arm(page, "With the skill").textContent();
  };
  assert.match(await transcriptOf("keeps-units-833"), /word word/);
  assert.match(
    await transcriptOf("greets-832"),
    /Left out, to hold this page to 25 MB.*iteration-1\/greets-832\/with_skill/,
  );
  assert.match(await transcriptOf("keeps-units-0"), /[\d,]+ steps left out.*starté+180 kB left outé+end/s);
});
