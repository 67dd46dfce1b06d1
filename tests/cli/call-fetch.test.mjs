// ctx.fetch and the web globals, each beside Node's own on the same skill.
import assert from "node:assert/strict";
import { once } from "node:events";
import net from "node:net";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { ActionSandbox, certificateFor, fetchText, upstream } from "../harness/actions.mjs";

/** Runs each action in the sandbox and as a built script, and returns the results, which must be the same. */
async function sameAsNode(box, actions, site) {
  box.skill("web", actions).hone(["build", "web.ts"], { status: 0 });
  if (site) box.allow("web", site.host);
  const results = {};
  for (const action of Object.keys(actions)) {
    const args = [action, "--url", site?.url ?? ""];
    const { json } = await box.call(["web.ts", ...args]);
    assert.deepEqual(json, (await box.runAside("node", ["dist/web/scripts/main.mjs", ...args])).json, action);
    results[action] = json;
  }
  return results;
}

const attempt = "const attempt = async (f) => { try { return await f(); } catch (e) { return e.name; } };";
const hex = "const hex = (bytes) => Buffer.from(bytes).toString('hex');";

test("the web globals give what Node's do", async (context) => {
  const results = await sameAsNode(new ActionSandbox(context), {
    addresses: `() => {
      const url = new URL("../b c?x=1#top", "HTTPS://Bücher.example:443/a/b/");
      url.searchParams.append("q", "a b&é");
      return [url.href, url.origin, \`\${new URLSearchParams({ a: "1 2", "b[]": "~*" })}\`, URL.canParse("no"),
        z.string().url().safeParse("https://example.com").success];
    }`,
    text: `async () => { ${attempt}
      const decoder = new TextDecoder();
      const bytes = new TextEncoder().encode("\\uFEFFé😀\\ud800");
      const pieces = [...bytes].map((byte) => decoder.decode(Uint8Array.of(byte), { stream: true }));
      return [[...bytes], pieces, decoder.decode(Uint8Array.of(97, 255, 98)), btoa("é\\0a"), atob(" 6Q Bh"),
        new TextDecoder("latin1").decode(Uint8Array.of(0xe9)), new TextDecoder("utf-16le").decode(Uint8Array.of(97, 0)),
        await attempt(() => btoa("€")), await attempt(() => atob("a")),
        await attempt(() => new TextDecoder("utf-8", { fatal: true }).decode(Uint8Array.of(255)))];
    }`,
    buffers: `() => [Buffer.from("é?>~").toString("base64"), Buffer.from("é?>~").toString("base64url"),
      Buffer.from("w6k_Pn4", "base64").toString(), Buffer.from("00ff", "hex").readUInt16BE(0),
      Buffer.from(new Uint8Array([1, 2, 3]).buffer, 1).toString("hex"), Buffer.byteLength("😀"),
      Buffer.concat([Buffer.from("a"), Buffer.alloc(1)]), \`\${Buffer.from("abc").subarray(1)}\`]`,
    signing: `async () => { ${hex}
      const data = new TextEncoder().encode("abc");
      const key = await crypto.subtle.importKey("raw", data, { name: "HMAC", hash: "SHA-256" }, false, ["sign", "verify"]);
      const signature = await crypto.subtle.sign("HMAC", key, data);
      const digests = ["SHA-1", "SHA-256", "SHA-384", "SHA-512"].map(async (name) => hex(await crypto.subtle.digest(name, data)));
      return [await Promise.all(digests), hex(signature), await crypto.subtle.verify("HMAC", key, signature, data),
        await crypto.subtle.verify("HMAC", key, data, data),
        /^[\\da-f]{8}-[\\da-f]{4}-4[\\da-f]{3}-[89ab][\\da-f]{3}-[\\da-f]{12}$/.test(crypto.randomUUID()),
        hex(crypto.getRandomValues(new Uint8Array(16))) === hex(crypto.getRandomValues(new Uint8Array(16)))];
    }`,
    timers: `async () => {
      const order = [];
      clearTimeout(setTimeout(() => order.push("cleared"), 1));
      setTimeout((word) => order.push(word), 1, "timeout");
      queueMicrotask(() => order.push("microtask"));
      await new Promise((done) => {
        const id = setInterval(() => order.push("tick") === 4 && done(clearInterval(id)), 5);
      });
      const signal = AbortSignal.any([new AbortController().signal, AbortSignal.timeout(1)]);
      const alive = setTimeout(() => {}, 60000);
      await new Promise((done) => signal.addEventListener("abort", done));
      clearTimeout(alive);
      return [order, signal.reason.name, AbortSignal.abort().reason.name];
    }`,
    messages: `async () => { ${attempt}
      const headers = new Headers([["B", "1"], ["a", " x "], ["b", "2"], ["set-cookie", "c"], ["set-cookie", "d"]]);
      const response = Response.json({ a: 1 }, { status: 404 });
      const blob = new Blob(["ab", Uint8Array.of(99), new Blob(["d"])], { type: "Text/Plain" });
      const copy = structuredClone({ when: new Date(0), set: new Set([1]) });
      return [[...headers], headers.get("none"), response.ok, await response.clone().text(), await response.json(),
        await attempt(() => response.text()), await attempt(() => new Headers({ a: "b\\nc: d" })),
        await attempt(() => new Response("{").json()), blob.size, blob.type, await blob.slice(1, 3).text(),
        copy.when, [...copy.set]];
    }`,
  });
  assert.equal(results.addresses[0], "https://xn--bcher-kva.example/a/b%20c?x=1&q=a+b%26%C3%A9#top");
  assert.deepEqual(results.timers[0], ["microtask", "timeout", "tick", "tick"]);
});

test("requests are those that Node makes", async (context) => {
  const site = await upstream(context, ({ method, url, headers, body }) => {
    const boundary = /boundary=(.*)/.exec(headers["content-type"] ?? "")?.[1];
    const plain = (text) => (boundary ? text.replaceAll(boundary, "BOUNDARY") : text);
    const { host, accept, "x-key": key, "content-type": type = "" } = headers;
    return {
      method,
      url,
      host,
      accept,
      key,
      type: plain(type),
      body: plain(body.toString("latin1")).trimEnd(),
    };
  });
  const send = (init, path = "/") =>
    `async ({ url }, { fetch }) => (await fetch(url + "${path}", ${init})).json()`;
  const results = await sameAsNode(
    new ActionSandbox(context),
    {
      bare: send("undefined", ""),
      odd_path: send("{}", "/a/../b c/%2e/é?q='x y'#part"),
      text: send(`{ method: "post", body: "é", headers: { "X-Key": " 1 ", host: "elsewhere.example" } }`),
      query: send(
        `{ method: "PUT", body: new URLSearchParams({ a: "b c" }), headers: new Headers({ accept: "a/b" }) }`,
      ),
      bytes: send(`{ method: "PATCH", body: Uint8Array.of(0, 255, 1, 2).subarray(1, 3) }`),
      form: send(`{ method: "POST", body: (() => {
        const form = new FormData();
        form.append('a"', "x\\ny");
        form.append("file", new Blob(["é"], { type: "text/csv" }), "t.csv");
        return form;
      })() }`),
      request: `async ({ url }) => (await fetch(new Request(url, { method: "DELETE", body: "x" }))).json()`,
    },
    site,
  );
  assert.equal(results.text.host, site.host);
  assert.equal(results.odd_path.url, "/b%20c/%C3%A9?q=%27x%20y%27");
});

test("responses are read as Node reads them", async (context) => {
  const answers = {
    "/gzip": (response) =>
      response.writeHead(200, { "content-encoding": "gzip" }).end(gzipSync("é".repeat(99_000))),
    "/chunks": (response) => {
      response.writeEarlyHints({ link: "</a>; rel=preload" });
      response.write('\uFEFF{"a":');
      setTimeout(() => response.end("1}"), 10);
    },
    "/empty": (response) => response.writeHead(204).end(),
    "/teapot": (response) =>
      response.writeHead(418, "Short And Stout", { "X-A": ["1", "2"] }).end(Buffer.of(255)),
    "/moved": (response) => response.writeHead(302, { location: "teapot" }).end(),
    "/loop": (response) => response.writeHead(307, { location: "/loop" }).end(),
    "/silent": () => {},
  };
  const site = await upstream(context, ({ url }, response) => answers[url](response));
  const results = await sameAsNode(
    new ActionSandbox(context),
    {
      bodies: `async ({ url }) => [(await (await fetch(url + "/gzip")).text()).length,
        await (await fetch(url + "/chunks")).json(), await (await fetch(url + "/empty")).text(),
        await (await fetch(url + "/gzip", { method: "HEAD" })).text(), await (await fetch(url + "/teapot")).text()]`,
      redirects: `async ({ url }) => { ${attempt}
        const { status, statusText, ok, redirected, headers, url: last } = await fetch(url + "/moved", { method: "POST" });
        return [status, statusText, ok, redirected, last, headers.get("x-a"),
          (await fetch(url + "/moved", { redirect: "manual" })).headers.get("location"),
          await attempt(() => fetch(url + "/moved", { redirect: "error" })), await attempt(() => fetch(url + "/loop"))];
      }`,
      refusals: `async ({ url }) => { ${attempt}
        return [await attempt(() => fetch(url + "/silent", { signal: AbortSignal.timeout(20) })),
          await attempt(() => fetch(url, { signal: AbortSignal.abort() })), await attempt(() => fetch("/relative")),
          await attempt(() => fetch("file:///etc/hostname")), await attempt(() => fetch(url, { body: "x" }))];
      }`,
    },
    site,
  );
  assert.deepEqual(results.bodies, [99_000, { a: 1 }, "", "", "\uFFFD"]);
  assert.deepEqual(results.refusals, ["TimeoutError", "AbortError", "TypeError", "TypeError", "TypeError"]);
});

test("connections are kept, and one that the server has closed is replaced", async (context) => {
  const site = await upstream(context, ({ url }, response) => {
    const isFirstDrop = url === "/drop" && site.requests.filter((seen) => seen.url === url).length === 1;
    return isFirstDrop ? response.destroy() : "ok";
  });
  const box = new ActionSandbox(context).skill("web", {
    many: `async ({ url }) => {
      const texts = [];
      for (const path of ["/", "/", "/drop", "/"]) texts.push(await (await fetch(url + path)).text());
      return texts;
    }`,
  });
  box.allow("web", site.host);
  assert.deepEqual((await box.call(["web", "many", "--url", site.url])).json, ["ok", "ok", "ok", "ok"]);
  assert.equal(site.connections, 2);
});

test("a response that is cut short or is not HTTP fails, and one that ends with its connection does not", async (context) => {
  const replies = {
    "/cut": "HTTP/1.1 200 OK\r\ncontent-length: 10\r\n\r\nabc",
    "/noise": "SSH-2.0-OpenSSH\r\n\r\n",
    "/old": "HTTP/1.0 200 OK\r\n\r\nwhole",
    "/damaged": "HTTP/1.1 200 OK\r\ncontent-encoding: gzip\r\n\r\n\x1F\x8B\x08\0\0\0\0\0\0\0\x02\0",
  };
  const server = net.createServer((socket) =>
    socket.once("data", (head) => socket.end(replies[`${head}`.split(" ")[1]], "latin1")),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  context.after(() => server.close());
  const host = `127.0.0.1:${server.address().port}`;
  const box = new ActionSandbox(context).skill("web", { get: fetchText });
  box.allow("web", host);
  const get = (path) => box.call(["web", "get", "--url", `http://${host}${path}`]);

  assert.equal((await get("/old")).json, "whole");
  assert.match((await get("/cut")).failure.error, /closed the connection before it had answered in full/);
  assert.match((await get("/noise")).failure.error, /the response is malformed/);
  assert.match((await get("/damaged")).failure.error, /compressed body is damaged/);
});

test("https needs a trusted certificate for the very host", async (context) => {
  const box = new ActionSandbox(context).skill("web", {
    echo: `async ({ url }) => {
      const send = async () => (await (await fetch(url, { method: "POST", body: "x".repeat(2e6) })).text()).length;
      return [await send(), await send()];
    }`,
  });
  const { tls, env } = certificateFor(box, ["localhost"]);
  const site = await upstream(context, ({ body }) => `${body}`, { tls });
  box.allow("web", `localhost:${site.port}`);
  box.allow("web", site.host);
  const named = ["web", "echo", "--url", `https://localhost:${site.port}`];

  assert.match((await box.call(named)).failure.error, /certificate is not trusted.*SSL_CERT_FILE/);
  assert.match((await box.call(["web", "echo", "--url", site.url], { env })).failure.error, /mismatch/);
  assert.equal(site.requests.length, 0);
  assert.deepEqual((await box.call(named, { env })).json, [2e6, 2e6]);
});
