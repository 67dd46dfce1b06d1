// Browser sessions of `hone serve`, in real Chromium.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ActionSandbox, upstream } from "../harness/actions.mjs";
import { Gateway } from "../harness/serving.mjs";
import { confineToLoopback } from "../peers/loopback.mjs";

confineToLoopback();

test("a session lasts across calls, and belongs to one token", async (context) => {
  const site = await upstream(context);
  const actions = {
    open: "async ({ url }, { page }) => { await page.goto(url); }",
    where: "(_, { page }) => page.url()",
  };
  const box = new ActionSandbox(context).skill("pages", actions, { fields: "browser: true," });
  box.allow("pages.ts", site.host);
  const gateway = await Gateway.start(box, { args: ["pages.ts"] });
  const [one, other] = [gateway.allowing("one", "pages"), gateway.allowing("other", "pages")];
  const where = async (caller, sessionContext) =>
    (await caller.execute("pages", "where", {}, { sessionContext })).json.result;

  const { sessionMeta } = (await one.execute("pages", "open", { url: `${site.url}/first` })).json;
  assert.deepEqual(Object.keys(sessionMeta), ["sessionId"]);
  assert.equal(await where(one, sessionMeta), `${site.url}/first`);
  assert.equal(await where(one), "about:blank");
  assert.equal(await where(other, sessionMeta), "about:blank");

  await one.tool("pages_open", { url: `${site.url}/second` });
  assert.equal((await one.graphql("{ pagesWhere }")).data.pagesWhere, `${site.url}/second`);
  assert.equal((await other.tool("pages_where")).text, "about:blank");
});
