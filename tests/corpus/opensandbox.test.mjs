// Checks what hone asks of OpenSandbox, and what the stand-in answers, against its OpenAPI specifications.
import assert from "node:assert/strict";
import fs from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertConforms } from "../harness/conformance.mjs";
import { serveOpenSandbox } from "../harness/opensandbox.mjs";
import { Sandbox } from "../harness/sandbox.mjs";
import { requirePeer } from "../peers/programs.mjs";

const Ajv = requirePeer("ajv");
const yaml = requirePeer("yaml");

class Specification {
  used = new Set();
  #ajv = new Ajv({ unknownFormats: ["int32", "int64"], nullable: true });
  #validators = new Map();

  constructor(file) {
    const path = join(process.env.CORPUS, "opensandbox-group+OpenSandbox/specs", file);
    this.document = yaml.parse(fs.readFileSync(path, "utf8"));
  }

  #follow(node) {
    const keys = node?.$ref?.split("/").slice(1);
    return keys ? keys.reduce((parent, key) => parent[key], this.document) : node;
  }

  /** The specifications allow unknown fields, but a misspelt one would be ignored, so they count as faults. */
  #assertValid(schema, value, what) {
    if (!this.#validators.has(schema)) {
      this.#validators.set(schema, this.#ajv.compile({ ...schema, components: this.document.components }));
    }
    const validate = this.#validators.get(schema);
    assert.ok(validate(value), `${what}: ${this.#ajv.errorsText(validate.errors)}`);
    const { properties } = this.#follow(schema);
    for (const key of properties ? Object.keys(value) : [])
      assert.ok(key in properties, `${what} has ${key}`);
  }

  async #checkUpload({ headers, body }) {
    const form = await new Response(body, {
      headers: { "content-type": headers["content-type"] },
    }).formData();
    assert.match([...form.keys()].join(), /^(metadata,file,?)+$/);
    for (const part of form.getAll("metadata")) {
      this.#assertValid(
        this.document.components.schemas.FileMetadata,
        JSON.parse(await part.text()),
        "metadata",
      );
    }
  }

  async #checkRequest(route, operation, exchange, what) {
    const parameters = [...(route.parameters ?? []), ...(operation.parameters ?? [])].map((each) =>
      this.#follow(each),
    );
    const inQuery = parameters.filter((parameter) => parameter.in === "query");
    const sent = Object.keys(exchange.query);
    for (const name of sent)
      assert.ok(
        inQuery.some((parameter) => parameter.name === name),
        `${what} has ${name}`,
      );
    for (const { name, required } of inQuery)
      assert.ok(!required || sent.includes(name), `${what} lacks ${name}`);
    for (const scheme of Object.values(this.document.components.securitySchemes)) {
      assert.ok(exchange.headers[scheme.name.toLowerCase()], `${what} lacks ${scheme.name}`);
    }
    if (!operation.requestBody) return assert.equal(exchange.body.length, 0, what);
    const type = exchange.headers["content-type"].split(";")[0];
    const { schema } = operation.requestBody.content[type];
    if (type === "application/json") this.#assertValid(schema, JSON.parse(exchange.body), what);
    else await this.#checkUpload(exchange);
  }

  #checkAnswer(operation, { status, type = "", answer }, what) {
    const response = this.#follow(operation.responses[status]);
    assert.ok(response, `${what} has no status ${status}`);
    if (answer === "") return;
    const { schema } = response.content[type.split(";")[0]];
    for (const line of answer.split("\n").filter(Boolean)) {
      this.#assertValid(schema, JSON.parse(line), `the answer to ${what}`);
    }
  }

  async check(exchange) {
    const fits = (template) => new RegExp(`^${template.replace(/\{\w+\}/g, "[^/]+")}$`).test(exchange.path);
    const [template, route] =
      Object.entries(this.document.paths).find(([candidate]) => fits(candidate)) ?? [];
    const operation = route?.[exchange.method.toLowerCase()];
    assert.ok(operation, `there is no ${exchange.method} ${exchange.path}`);
    const what = `${exchange.method} ${template}`;
    this.used.add(what);
    await this.#checkRequest(route, operation, exchange, what);
    this.#checkAnswer(operation, exchange, what);
  }
}

test("every exchange with OpenSandbox is as its specifications say", async (context) => {
  const box = new Sandbox(context);
  const server = await serveOpenSandbox(context);
  Object.assign(box.env, server.env);
  await assertConforms(box, "any");

  const lifecycle = new Specification("sandbox-lifecycle.yml");
  const execd = new Specification("execd-api.yaml");
  for (const exchange of server.exchanges) await { lifecycle, execd }[exchange.service].check(exchange);
  assert.deepEqual([...lifecycle.used].sort(), [
    "DELETE /sandboxes/{sandboxId}",
    "GET /sandboxes/{sandboxId}",
    "GET /sandboxes/{sandboxId}/endpoints/{port}",
    "POST /sandboxes",
    "POST /sandboxes/{sandboxId}/renew-expiration",
  ]);
  assert.equal(execd.used.size, 6);
});
