// The dashboard of `hone serve`, in real Chromium.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { actionSkill } from "../harness/actions.mjs";
import { ownerToken, relayKey, relaySkill, serve, someSkills, startApi } from "../harness/serving.mjs";
import { launchChromium } from "../peers/chromium.mjs";
import { confineToLoopback } from "../peers/loopback.mjs";

confineToLoopback();

const browser = await launchChromium();
after(() => browser.close());

/** The page fails its test by throwing, by breaking its own policy, or by asking for anything from elsewhere. */
async function open(context, gateway, fragment = `#token=${ownerToken}`, options = {}) {
  const page = await browser.newPage(options);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("dialog", (dialog) => faults.push(dialog.message()));
  page.on(
    "console",
    (message) => /Content Security Policy|Trusted/.test(message.text()) && faults.push(message.text()),
  );
  page.on("request", (request) => request.url().startsWith(gateway.url) || faults.push(request.url()));
  context.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(`${gateway.url}/${fragment}`);
  return page;
}

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const follow = (page, name) => page.getByRole("link", { name }).click();
const see = (page, text) => page.getByText(text).first().waitFor();

test("only the owner's token signs in", async (context) => {
  const gateway = await serve(context);
  const page = await open(context, gateway, "");
  for (const [token, outcome] of [
    ["wrong", "That token is not valid."],
    [gateway.allowing("agent", "*").token, "This needs the owner's token."],
    [ownerToken, "3 skills with 7 actions"],
  ]) {
    await page.getByLabel("Owner's token").fill(token);
    await press(page, "Sign in");
    await see(page, outcome);
  }
  await press(page, "Sign out");
  await page.reload();
  await see(page, "Owner's token");
});

test("the printed link opens the catalogue, with docs, in light and dark", async (context) => {
  const gateway = await serve(context, { ...someSkills, "skills/broken/SKILL.md": "" });
  const colours = new Set();
  for (const colorScheme of ["light", "dark"]) {
    const page = await open(context, gateway, undefined, { colorScheme });
    await see(page, "it has no description");
    assert.equal(page.url(), `${gateway.url}/#/`);
    colours.add(await page.evaluate(() => getComputedStyle(document.body).backgroundColor));
    await page.getByLabel("Filter skills").fill("TABLES");
    assert.deepEqual(await page.locator(".skill h2").allTextContents(), ["tables"]);
    await follow(page, "tables");
    await see(page, "Follow references/guide.md.");
  }
  assert.equal(colours.size, 2);
});

test("credentials go in, are used, and never come back", async (context) => {
  const api = await startApi(context);
  const gateway = await serve(context);
  const page = await open(context, gateway);
  const answers = [];
  page.on("response", (response) => answers.push(response.text()));
  await follow(page, "The relay");
  await follow(page, "Credentials and hosts");
  const key = page.getByLabel("API key", { exact: true });
  assert.deepEqual(
    [await key.getAttribute("type"), await key.getAttribute("placeholder")],
    ["password", "key_..."],
  );
  await see(page, "From the settings page");
  await key.fill(` ${relayKey} `);
  await page.getByLabel("Address").fill(api.url);
  await press(page, "Save");
  await see(page, "Ready");
  await see(page, new URL(api.url).host);
  assert.equal(await key.inputValue(), "");
  assert.equal((await gateway.execute("relay", "key_length")).json.result, relayKey.length);

  await follow(page, "Actions");
  await page.getByLabel("path").fill("/tried");
  await press(page, "Run");
  await see(page, '"path": "/tried"');
  assert.ok(!(await Promise.all(answers)).join().includes(relayKey));

  await follow(page, "Credentials and hosts");
  await press(page, "Remove API key");
  await see(page, "Needs credentials");
  await gateway.edit({
    "skills/relay/skill.ts": relaySkill.replace("actions: {", 'hosts: ["new.example"], $&'),
  });
  await key.fill(relayKey);
  await press(page, "Save");
  await see(page, "The hosts that this skill reaches have changed");
  assert.equal((await gateway.execute("relay", "key_length")).status, 422);
});

test("an action is tried from a form, and shows among the recent calls", async (context) => {
  const gateway = await serve(context);
  const page = await open(context, gateway);
  await follow(page, "The corner-shop");
  await press(page, "place_order write");
  await page.getByLabel("order_lines").fill("[{item_id: 1}]");
  await press(page, "Run");
  await see(page, "order_lines is not JSON");
  await page.getByLabel("order_lines").fill('[{"item_id": 1}]');
  await page.getByLabel("speed").selectOption("fast");
  await press(page, "Run");
  const { received } = JSON.parse(await page.locator(".result pre").textContent());
  assert.deepEqual(received, { order_lines: [{ item_id: 1 }], speed: "fast" });
  await press(page, "fail");
  await press(page, "Run");
  await see(page, "out of stock");

  await follow(page, "Calls");
  await see(page, "corner-shop.place_order");
  await gateway.allowing("triage", "*").tool("corner-shop_echo", { text: "" });
  await see(page, "triage");
});

test("text and logos from a skill stay text and pictures", async (context) => {
  const markup = '<img src="/pixel" onerror="alert(1)"><script>alert(2)</script>';
  const logo =
    '<svg viewBox="0 0 9 9" onload="alert(3)"><script>alert(4)</script><image href="http://127.0.0.1:9/"/></svg>';
  const doc = `${markup}\n\n[link](javascript:alert(5)) ![picture](http://127.0.0.1:9/)\n\n| a |\n|---|\n| ${markup} |`;
  const text = JSON.stringify(markup);
  const skill = actionSkill(
    "loud",
    {
      say: {
        description: text,
        params: `z.object({ [${text}]: z.enum([${text}]).optional().describe(${text}) })`,
        execute: `() => ${text}`,
      },
    },
    {
      fields: `title: ${text}, description: ${text}, logo: ${JSON.stringify(logo)}, doc: ${JSON.stringify(doc)},
     credentials: { key: { label: ${text}, kind: ${text}, placeholder: ${text}, help: ${text}, required: false } },`,
    },
  );
  const page = await open(context, await serve(context, { "skills/loud/skill.ts": skill }));
  async function assertInert(sign) {
    await page.locator(sign).waitFor();
    await see(page, markup);
    assert.equal(
      await page.locator("main :is(script, svg, img:not([src^='data:']), a[href^='javascript'])").count(),
      0,
    );
  }
  await assertInert(".skill img");
  await page.locator(".skill").click();
  await press(page, "Run");
  await assertInert(".result");
  await follow(page, "Credentials and hosts");
  await assertInert(".access");
  await follow(page, "Docs");
  await assertInert(".prose table");
});
