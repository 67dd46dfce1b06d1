import { createRouter } from "hone/runtime";
import { close } from "./commands/close.js";
import { comment } from "./commands/comment.js";
import { create } from "./commands/create.js";
import { label } from "./commands/label.js";
import { list } from "./commands/list.js";
import { show } from "./commands/show.js";
import { commonArgs } from "./options.js";

/** Kept apart from main.ts, so that tests can import it without running a command. */
export const router = createRouter({
  name: "github-issues",
  description: "Triage the issues of a GitHub repository",
  commonArgs,
})
  .command(list)
  .command(show)
  .command(create)
  .command(comment)
  .command(label)
  .command(close);
