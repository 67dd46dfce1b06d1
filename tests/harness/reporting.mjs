// Evaluations that have one of everything that a report can show.
import fs from "node:fs";
import { evaluator, honeEngine, judgement } from "./evaluating.mjs";
import { activate, shell } from "./running.mjs";
import { call } from "./scripted-model.mjs";

const rules = (...success) => ({ type: "rule_based", success });

export const aligned = "| Item | Price |\n| :--- | ----: |\n| Tea  |  3.50 |\n| Cake | 12.00 |\n";

const cases = {
  "aligns-numbers": {
    title: "Numbers go to the right",
    input: { prompt: "Tidy the table in prices.md." },
    context: {
      files: { "prices.md": "# Prices\n\nItem|Price\n-|-\nTea|3.50\nCake|12.00\n", "old.txt": "x\n" },
    },
    expect: { files_exist: ["prices.md"], file_contains: [{ path: "prices.md", content: "----:" }] },
    judge: rules({ output_contains: { all: ["aligned"] } }, { tool_called: { name: "write_file" } }),
  },
  "keeps-units": {
    title: "Units survive a conversion",
    input: { prompt: "Convert this CSV to Markdown, and keep its units:\n\nmass\n3 kg" },
    judges: [
      { id: "format", ...rules({ output_contains: { all: ["| mass |"] } }) },
      {
        id: "meaning",
        type: "agent_judge",
        model: "scripted",
        criteria: ["Is a table", "Every unit is kept"],
      },
    ],
  },
  "sorts-rows": {
    title: "Rows are sorted when asked",
    input: { prompt: "Sort these: pear, apple." },
    expect: { must_contain: ["apple, pear"] },
  },
  "asks-first": {
    title: "It asks before it drops a column",
    input: {
      turns: [
        { role: "user", content: "Make it narrower.", post_condition: { must_contain_all: ["?"] } },
        { role: "user", content: "Drop the notes." },
      ],
    },
    expect: { must_contain: ["Dropped"] },
  },
  greets: { input: { prompt: "Say hello." }, expect: { must_contain: ["Hello"] } },
  "huge-table": { title: "A thousand rows", input: { prompt: "Outage" }, expect: { must_contain: ["rows"] } },
};

function script() {
  let sortings = 0;
  return ({ prompt, step, system, tools }) => {
    if (/criterion-1/.test(prompt)) return judgement(true, false);
    const hasSkill = /<name>tables/.test(system) && tools.length > 0;
    const steps = {
      Tidy: hasSkill
        ? [
            { text: "I will read the skill first.", ...activate() },
            shell("cat prices.md && rm old.txt"),
            call("read_file", { path: "style.md" }),
            call("write_file", { path: "prices.md", content: `# Prices\n\n${aligned}` }),
            "I aligned the prices to the right, and padded every cell.",
          ]
        : [shell("cat prices.md"), "The table is valid Markdown already, so I left it."],
      Convert: ["| mass |\n| ---- |\n| 3    |"],
      Sort: [() => (hasSkill && ++sortings !== 2 ? "apple, pear" : "pear, apple")],
      Make: [hasSkill ? "Which column may go?" : "I removed the prices."],
      Drop: [undefined, "Dropped the notes."],
      Say: ["Hello."],
      Outage: [{ status: 400, message: "the prompt is too long" }],
    };
    return steps[prompt.split(" ")[0]][step];
  };
}

/** Three repeats of six cases, with and without the skill, in pooled-1-3. */
export async function variedRun(context) {
  const box = await evaluator(context, script());
  box.suite(cases, { engine: honeEngine });
  await box.evaluate(["--baseline", "--iteration", "3"], { status: 2 });
  return box;
}

/**
 * Saves `count` trials in big/iteration-1, made from the first repeat of `variedRun`, two to a case. `change` may edit
 * each saved trial.
 */
export function enlarge(box, count, change = () => {}) {
  const report = box.report("result.json", 1);
  const originals = report.case_results.map((row) =>
    box.read(`tables-workspace/${row.hone.folder}/trial.json`),
  );
  const rows = Array.from({ length: count }, (_, index) => {
    const saved = JSON.parse(originals[index % originals.length]);
    const row = saved.result;
    row.case_id += `-${Math.floor(index / originals.length)}`;
    Object.assign(row.hone, {
      id: `trial-${index}`,
      folder: `iteration-1/${row.case_id}/${row.configuration}`,
    });
    change(saved);
    fs.mkdirSync(box.path("big", row.hone.folder), { recursive: true });
    fs.writeFileSync(box.path("big", row.hone.folder, "trial.json"), JSON.stringify(saved));
    return row;
  });
  box.write({
    "big/iteration-1/result.json": JSON.stringify({ ...report, hone: undefined, case_results: rows }),
  });
  return "big/iteration-1";
}
