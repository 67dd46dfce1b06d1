#!/usr/bin/env node
import { createRouter } from "hone/runtime";
import { hello } from "./commands/hello.js";

const router = createRouter({ name: "{{name}}" });

router.command({
  name: "hello",
  description: "Greet someone",
  args: { name: { type: "string", required: true, desc: "Whom to greet" } },
  handler: ({ name }) => hello(name),
});

await router.run(process.argv.slice(2));
