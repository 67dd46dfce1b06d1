// Usage: node driver.mjs PLAYWRIGHT CHROMIUM on|off. Drives Chromium for the hone at the other end of stdin.
import { createRequire } from "node:module";
import { Socket } from "node:net";
import type { BrowserContext, BrowserType, Page } from "playwright-core";
import { END_SESSION, encodeFrame, type Frame, PAGE_REPLY, readFrames } from "./frames.js";
import { perform } from "./perform.js";
import { INITIAL_STATE, type PageReply } from "./protocol.js";

const [playwright = "", executablePath, sandbox] = process.argv.slice(2);
const { chromium } = createRequire(import.meta.url)(playwright) as { chromium: BrowserType };

const browser = chromium.launch({
  executablePath,
  chromiumSandbox: sandbox === "on",
  // Each session has a proxy, and nothing may go round it: no lookup of a name, and no UDP.
  args: [
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--disable-quic",
  ],
});
browser.then(
  (started) => started.on("disconnected", () => process.exit(1)),
  () => {},
);

const sessions = new Map<number, Promise<Page>>();
const hone = new Socket({ fd: 0, readable: true, writable: true });

async function openPage(proxyPort: string, cookies: string): Promise<Page> {
  const context: BrowserContext = await (await browser.catch(explainLaunch)).newContext({
    // Without the exception, Chromium would dial loopback addresses itself.
    proxy: { server: `socks5://127.0.0.1:${proxyPort}`, bypass: "<-loopback>" },
    viewport: INITIAL_STATE.viewport,
    acceptDownloads: false,
  });
  if (cookies) await context.addCookies(JSON.parse(cookies));
  return context.newPage();
}

function explainLaunch(error: Error): never {
  if (!/sandbox/i.test(error.message.replace(/<launching>.*/, ""))) throw error;
  throw new Error(
    "Chromium cannot start its sandbox: allow user namespaces, or go without it with HONE_BROWSER_SANDBOX=off",
  );
}

async function answer({
  id,
  fields: [session, proxyPort = "", cookies = "", steps = ""],
}: Frame): Promise<void> {
  const opening = sessions.get(Number(session)) ?? openPage(proxyPort, cookies);
  sessions.set(Number(session), opening);
  let page: Page | undefined;
  let reply: PageReply;
  try {
    page = await opening;
    reply = await perform(page, JSON.parse(steps));
  } catch (error) {
    reply = { error: withoutCallLog(error) };
  }
  const state = page && !page.isClosed() ? { url: page.url(), viewport: page.viewportSize() } : undefined;
  const isProxyError = reply.error?.includes("ERR_SOCKS_CONNECTION_FAILED") ? "1" : "";
  hone.write(
    encodeFrame(PAGE_REPLY, id, [
      JSON.stringify({ ...reply, state }),
      JSON.stringify(state) ?? "",
      isProxyError,
    ]),
  );
}

function withoutCallLog(error: unknown): string {
  return (
    (error instanceof Error ? error.message : String(error)).split(/\n(?:Call log|Browser logs):/)[0] ?? ""
  );
}

async function endSession(id: number): Promise<void> {
  const page = sessions.get(id);
  sessions.delete(id);
  await page?.then((opened) => opened.context().close()).catch(() => {});
}

// Playwright kills Chromium as the process exits.
hone.on("close", () => process.exit());
for await (const frame of readFrames(hone)) {
  if (frame.kind === END_SESSION) endSession(frame.id);
  else answer(frame);
}
