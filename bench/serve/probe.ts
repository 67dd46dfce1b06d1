// The skill that the benchmarks of `hone serve` call.
import { defineSkill, z } from "hone/sdk";

const project = z.object({
  id: z.number().int(),
  name: z.string(),
  description: z.string(),
  web_url: z.string(),
  archived: z.boolean(),
});

export default defineSkill({
  name: "probe",
  description: "Lists projects.",
  credentials: { url: { label: "Address", kind: "url" }, token: { label: "Token", kind: "password" } },
  actions: {
    echo: {
      description: "Says it back.",
      effect: "read",
      params: z.object({ text: z.string() }),
      returns: z.object({ text: z.string() }),
      execute: async ({ text }) => ({ text }),
    },
    list: {
      description: "Fetches 2 KB of JSON.",
      effect: "read",
      params: z.object({ path: z.string() }),
      returns: z.array(project),
      async execute({ path }, { fetch, credentials }) {
        const headers = { Authorization: `Bearer ${credentials.token}` };
        const response = await fetch(`${credentials.url}/${path}`, { headers });
        if (!response.ok) throw new Error(`the API answered ${response.status}`);
        return response.json();
      },
    },
  },
});
