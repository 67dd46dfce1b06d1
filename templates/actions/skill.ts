import { defineSkill, z } from "hone/sdk";
import doc from "./SKILL.md";

export default defineSkill({
  name: "{{name}}",
  description: "{{description}}",
  doc,
  hosts: ["api.github.com"],
  credentials: {
    token: {
      label: "GitHub token",
      kind: "password",
      required: false,
      help: "Needed for private repositories.",
    },
  },
  actions: {
    count_stars: {
      description: "Count the stars of a GitHub repository.",
      effect: "read",
      params: z.object({
        repository: z
          .string()
          .regex(/^[\w-]+\/[\w.-]+$/)
          .describe("As in nodejs/node"),
      }),
      returns: z.object({ stars: z.number().int() }),
      async execute({ repository }, { credentials, fetch }) {
        const response = await fetch(`https://api.github.com/repos/${repository}`, {
          headers: credentials.token ? { authorization: `Bearer ${credentials.token}` } : {},
        });
        if (!response.ok) throw new Error(`GitHub answered ${response.status} for ${repository}`);
        const found = (await response.json()) as { stargazers_count: number };
        return { stars: found.stargazers_count };
      },
    },
  },
});
