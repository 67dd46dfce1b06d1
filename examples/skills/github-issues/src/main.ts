#!/usr/bin/env node
import { router } from "./router.js";

await router.run(process.argv.slice(2));
