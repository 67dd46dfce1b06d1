// ctx.page, in real Chromium, in a network of the test's own.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { ActionSandbox, certificateFor, upstream } from "../harness/actions.mjs";
import { enterOwnNetwork, nameAddresses, outsideAddress } from "../harness/public-network.mjs";
import { eventually, repository } from "../harness/sandbox.mjs";

enterOwnNetwork();

const html = (response, body) =>
  response.writeHead(200, { "content-type": "text/html; charset=utf-8" }).end(body);
const form = `<title>Form é</title><form action="/sent"><label>Name <input name="name"></label></form>
  <button onclick="this.textContent = 'Pressed'">Press</button><div style="height: 2000px"></div>`;
const opens = "async ({ url }, { page }) => { await page.goto(url); return page.title(); }";
const asks = "browser: true,";

/** The command lines of the processes that have the box's temporary folder in theirs. */
function processesIn(folder) {
  const commandOf = (id) => {
    try {
      return fs.readFileSync(`/proc/${id}/cmdline`, "utf8");
    } catch {
      return "";
    }
  };
  return fs
    .readdirSync("/proc")
    .map(commandOf)
    .filter((command) => command.includes(folder));
}

test("a page navigates, reads, types, clicks, evaluates and takes a screenshot", async (context) => {
  const site = await upstream(context, (_, response) => html(response, form));
  const tour = `async ({ url }, { page }) => {
    const before = page.url();
    const response = await page.goto(url);
    await page.click("button");
    const pressed = [await page.textContent("button"), await page.getByRole("button").first().innerText()];
    const scrolled = await page.evaluate((by) => { window.scrollBy(0, by.y); return window.scrollY; }, { y: 40 });
    const picture = await page.screenshot({ fullPage: true, type: "png" });
    await page.fill("input", "Zoë");
    await page.keyboard.press("Enter");
    await page.waitForURL("**/sent?*");
    return { before, status: response.status(), title: await page.title(), pressed, scrolled, after: page.url(),
      viewport: page.viewportSize(), format: picture.toString("base64").slice(0, 8), isTall: picture.readUInt32BE(20) > 2000 };
  }`;
  const box = new ActionSandbox(context).skill("s", { tour }, { fields: asks });
  box.allow("s", site.host);
  assert.deepEqual((await box.call(["s", "tour", "--url", site.url])).json, {
    before: "about:blank",
    status: 200,
    title: "Form é",
    pressed: ["Pressed", "Pressed"],
    scrolled: 40,
    after: `${site.url}/sent?name=Zo%C3%AB`,
    viewport: { width: 1280, height: 720 },
    format: "iVBORw0K",
    isTall: true,
  });
});

test("Chromium starts on demand, with its own sandbox on, and leaves nothing behind", async (context) => {
  const waits = `async (_, { page, log }) => { await page.title(); log("open"); await new Promise(() => {}); }`;
  const box = new ActionSandbox(context).skill("browser", {
    waits,
    idle: "(_, { page }) => page.url()",
    opens,
  });
  box.skill("plain", { has: "(_, { page }) => page !== undefined" }).write({ "../temporary/.keep": "" });
  const env = { TMPDIR: box.path("../temporary") };
  assert.equal((await box.call(["plain", "has"])).json, false);
  assert.equal((await box.call(["browser", "idle"], { env: { PATH: "" } })).json, "about:blank");
  assert.match((await box.call(["browser", "opens"], { env: { PATH: "" } })).failure.error, /needs Node/);

  const call = box.start(["call", "browser", "waits"], { env });
  await call.waitFor(/"open"/);
  const commands = processesIn(env.TMPDIR);
  assert.ok(commands.some((command) => command.includes("--type=renderer")));
  assert.ok(!commands.some((command) => command.includes("--no-sandbox")));
  await call.stop();
  await eventually(() => processesIn(env.TMPDIR).length === 0, "Chromium to end");
  assert.deepEqual(fs.readdirSync(env.TMPDIR), [".keep"]);
});

test("a skill with no secrets may browse any public address, and one with a secret only its hosts", async (context) => {
  const fields = `${asks} hosts: ["own.example"], credentials: { token: { label: "", kind: "password", required: false } },`;
  const box = new ActionSandbox(context).skill(
    "s",
    { opens, fetches: "({ url }) => fetch(url)" },
    { fields },
  );
  nameAddresses(box, { "own.example": outsideAddress, "any.example": outsideAddress });
  await upstream(context, (_, response) => html(response, form), { address: outsideAddress, port: 80 });
  const open = (url) => box.call(["s", "opens", "--url", url]);

  assert.equal((await open("http://any.example")).json, "Form é");
  assert.equal(
    (await box.call(["s", "fetches", "--url", "http://any.example"])).failure.code,
    "HOST_NOT_ALLOWED",
  );
  await box.setSecret("s", "token", "a secret");
  assert.equal((await open("http://own.example")).json, "Form é");
  assert.match((await open("http://any.example")).failure.error, /run `hone allow s any\.example`/);
});

test("nothing in a page reaches a private address that was not granted, or a file", async (context) => {
  const closed = await upstream(context);
  const site = await upstream(context, ({ url }, response) =>
    url === "/away"
      ? response.writeHead(302, { location: closed.url }).end()
      : html(response, `<img src="${closed.url}/image"><iframe src="${closed.url}/frame"></iframe>`),
  );
  const tries = `async ({ url }, { page }) => {
    const outcome = (promise) => promise.then(() => "reached", (error) => error.message);
    await page.goto(url);
    return {
      fetch: await outcome(page.evaluate((to) => fetch(to, { mode: "no-cors" }), "${closed.url}")),
      socket: await page.evaluate((to) => new Promise((done) => { new WebSocket(to).onerror = () => done("failed"); }), "ws://${closed.host}"),
      file: await outcome(page.goto("file:///etc/hostname")),
      saved: await outcome(page.screenshot({ path: "picture.png" })),
      direct: await outcome(page.goto("${closed.url}")),
    };
  }`;
  const box = new ActionSandbox(context).skill("s", { tries, opens }, { fields: asks });
  box.allow("s", site.host);
  const { json } = await box.call(["s", "tries", "--url", site.url]);
  assert.match(json.fetch, /Failed to fetch/);
  assert.equal(json.socket, "failed");
  assert.match(json.file, /only to an address that starts with http/);
  assert.match(json.saved, /cannot read or write files/);
  assert.ok(json.direct.endsWith(`run \`hone allow s ${closed.host}\``), json.direct);
  assert.equal(
    (await box.call(["s", "opens", "--url", `${site.url}/away`])).failure.code,
    "HOST_NOT_ALLOWED",
  );
  assert.equal(closed.connections, 0);
});

test("an installed hone has all that the vault, https and a page need", async (context) => {
  const both = `async ({ secure, plain }, { fetch, page }) => {
    await page.goto(plain);
    return [await (await fetch(secure)).text(), await page.getByRole("button").innerText()];
  }`;
  const fields = `${asks} credentials: { base: { label: "", kind: "url" } },`;
  const box = new ActionSandbox(context).skill("s", { both }, { fields });
  const { tls, env } = certificateFor(box, ["127.0.0.1"]);
  const secure = await upstream(context, () => "secure", { tls });
  const plain = await upstream(context, (_, response) => html(response, form));
  await box.setSecret("s", "base", secure.url);
  box.allow("s", plain.host);

  const prefix = box.path("../prefix");
  box.run("cmake", ["--install", `${repository}/build`, "--strip", "--prefix", prefix], { status: 0 });
  for (const name of ["libsodium.so.26", "libssl.so.3"])
    assert.ok(box.exists(`${prefix}/lib/hone/${name}`), name);
  const withoutPackages = ["--dev-bind", "/", "/", "--tmpfs", `${repository}/node_modules`];
  const call = [`${prefix}/bin/hone`, "call", "s", "both", "--secure", secure.url, "--plain", plain.url];
  const { json } = await box.runAside(`${prefix}/lib/hone/bwrap`, [...withoutPackages, ...call], { env });
  assert.deepEqual(json, ["secure", "Press"]);
});
