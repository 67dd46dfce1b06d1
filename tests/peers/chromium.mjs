// Debian's chromium, which .ci/run installs.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "playwright-core";

export function launchChromium() {
  const executablePath = process.env.PATH.split(":")
    .map((folder) => join(folder, "chromium"))
    .find(existsSync);
  assert.ok(executablePath, "chromium is not on PATH; install it with your package manager");
  return chromium.launch({ executablePath });
}
