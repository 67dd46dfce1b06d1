// Each rule of `hone lint`: where it points when it fires, and the near misses that it leaves alone.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import {
  distinctDescriptions,
  lint,
  located,
  only,
  placeOf,
  rulesOf,
  sandboxWith,
  verdicts,
} from "../harness/linting.mjs";
import { goodDescription, Sandbox, skillText } from "../harness/sandbox.mjs";

const lines = (count) => "Step.\n".repeat(count);
const guide = { "references/guide.md": "A guide.\n" };
const script = { "scripts/run.py": "print(1)\n" };
const fence = "```";
const frontmatter = (yaml) => `---\n${yaml}---\n\nDo the task.\n`;
const described = `description: ${goodDescription}\n`;

/** Skills beside the one under test, which they sort before. */
const neighbours = (count, partsOf) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, index) => [
      `../a${index}/SKILL.md`,
      skillText(`a${index}`, partsOf(index)),
    ]),
  );
const bulky = (fields) => neighbours(7, (index) => ({ description: `w${index}`.repeat(500), fields }));

// A case is the options of `sandboxWith`, with a ‸ wherever a finding points. `level` is for one that is not the
// rule's default, and `says` is matched against the message and the hint.
const rules = {
  "argument-hint": {
    fires: { "a list of one": { fields: "argument-hint: ‸[file]\n", says: /quotes/ } },
    quiet: {
      "quoted brackets": { fields: 'argument-hint: "[file]"\n' },
      "angle brackets": { fields: "argument-hint: <file>\n" },
    },
  },
  "body-empty": {
    fires: {
      "only blank lines": { text: `---\nname: demo\n${described}‸---\n\n \n` },
      "no last newline": { text: `---\nname: demo\n${described}‸---` },
    },
    quiet: { "one word": { body: "Go." } },
  },
  "body-line-limit": {
    fires: { "501 lines": { body: `${lines(500)}‸Last.`, says: /501.*500/ } },
    quiet: {
      "500 lines": { body: `${lines(499)}Last.` },
      "leading blank lines": { body: `${"\n".repeat(600)}Go.\n` },
    },
  },
  "body-line-soft": {
    fires: { "401 lines": { body: `${lines(400)}‸Last.`, says: /401/ } },
    quiet: {
      "400 lines": { body: `${lines(399)}Last.` },
      "a body past the hard limit": { body: lines(600) },
    },
  },
  "byte-order-mark": {
    fires: { "a mark before the frontmatter": { text: `‸\ufeff${skillText("demo")}`, says: /BOM/ } },
    quiet: { "the same character later on": { body: "Strip \ufeff from the input.\n" } },
  },
  "description-length": {
    fires: {
      "79 characters": { description: `‸${"x".repeat(79)}`, says: /79.*80/ },
      "79 characters of two bytes": { description: `‸${"é".repeat(79)}` },
    },
    quiet: {
      "80 characters": { description: "x".repeat(80) },
      "40 Chinese characters": { description: "表".repeat(40) },
    },
  },
  "description-markup": {
    fires: {
      "a tag": { description: "Formats ‸<table> elements." },
      "a tag in a folded block": { description: ">\n  Formats ‸<table> elements." },
    },
    quiet: { "the sign that opens a folded block": { description: ">-\n  Formats tables." } },
  },
  "description-negative": {
    fires: { "no limit named": { description: "‸Converts tables. Use when asked." } },
    quiet: {
      '"Not for"': { description: "Converts tables. Not for charts." },
      capitals: { description: "Converts tables. DO NOT use on charts." },
      Chinese: { description: "转换表格。不要用于图表。" },
    },
  },
  "description-overlap": {
    fires: {
      "the same description": {
        description: `‸${goodDescription}`,
        files: neighbours(1, () => ({})),
        says: /a0/,
      },
      "one word added": { description: `‸Quickly ${goodDescription}`, files: neighbours(1, () => ({})) },
    },
    quiet: {
      "other subjects": { files: neighbours(3, (index) => ({ description: distinctDescriptions[index] })) },
      "a twin that only the user starts": {
        files: neighbours(1, () => ({ fields: "disable-model-invocation: true\n" })),
      },
    },
  },
  "description-required": {
    fires: {
      "no such key": { text: `‸${frontmatter("name: demo\n")}` },
      "no value": { text: frontmatter("name: demo\n‸description:\n"), says: /empty/ },
      "only spaces": { text: frontmatter('name: demo\n‸description: "  "\n'), says: /empty/ },
      "a list": { description: "‸[tables, charts]", says: /list/ },
      "a number": { description: "‸42", says: /number/ },
    },
    quiet: {
      "a literal block": { description: "|\n  Converts tables.\n  Quickly." },
      "a quoted number": { description: '"42"' },
    },
  },
  "description-too-long": {
    fires: { "1,025 characters": { description: `‸${"x".repeat(1025)}`, says: /1,?025.*1,?024/ } },
    quiet: {
      "1,024 characters": { description: "x".repeat(1024) },
      "1,024 characters of four bytes": { description: "😀".repeat(1024) },
      "1,024 characters and a block's last newline": { description: `|\n  ${"x".repeat(1024)}` },
    },
  },
  "description-trigger": {
    fires: { "no occasion named": { description: "‸Converts tables." } },
    quiet: {
      capitals: { description: "Converts tables. USE WHEN asked." },
      Chinese: { description: "转换表格。用户提到表格时触发。" },
      when_to_use: { description: "Converts tables.", fields: "when_to_use: For any table.\n" },
      "a skill that only the user starts": {
        description: "Converts tables.",
        fields: "disable-model-invocation: true\n",
      },
    },
  },
  "description-wrapped": {
    fires: {
      "plain text on two lines": { description: "‸Converts tables\n  between formats." },
      "quoted text on two lines": { description: '‸"Converts tables\n  between formats."' },
    },
    quiet: { "a folded block": { description: ">\n  Converts tables\n  between formats." } },
  },
  "fence-unclosed": {
    fires: {
      backticks: { body: `Run:\n\n‸${fence}sh\nls\n` },
      tildes: { body: `‸~~~\nls\n${fence}\n` },
      "a closing fence that is too short": { body: `‸\`${fence}\nls\n${fence}\n` },
      "a sample that holds a fence": {
        body: `${fence}md\n${fence}sh\nls\n${fence}\n‸${fence}\n\nMore.\n`,
        says: /four backticks/,
      },
      "no last newline": { body: `‸${fence}sh\nls` },
    },
    quiet: {
      "a closed fence with no last newline": { body: `${fence}sh\nls\n${fence}` },
      "a longer outer fence": { body: `\`${fence}md\n${fence}sh\nls\n\`${fence}\n` },
      "a fence in a list": { body: `1. Run:\n   ${fence}sh\n   ls\n   ${fence}\n` },
      "a fence in a quotation": { body: `> ${fence}\n> ls\n> ${fence}\n` },
      "three backticks around inline code": { body: `${fence}ls${fence} lists files.\n` },
    },
  },
  "field-type": {
    fires: {
      "a licence that is a list": { fields: "license: ‸[MIT]\n" },
      "a licence with no value": { fields: "‸license:\n" },
      "an empty compatibility": { fields: 'compatibility: ‸""\n' },
      "a compatibility of 501 characters": { fields: `compatibility: ‸${"x".repeat(501)}\n`, says: /501/ },
      "tools as a map": { fields: "allowed-tools: ‸{Read: true}\n" },
    },
    quiet: {
      "a compatibility of 500 characters": { fields: `compatibility: ${"é".repeat(500)}\n` },
      "tools with commas": { fields: "allowed-tools: Read, Grep, Bash(git:*)\n" },
      "tools as a list": { fields: "allowed-tools: [Read, mcp__tables__convert]\n" },
    },
  },
  "frontmatter-comment": {
    fires: {
      "a channel": { description: "Posts to the ‸#releases channel", says: /quotes/ },
      "a lone sign in mid sentence": { description: "Counts the ‸# of rows" },
    },
    quiet: {
      "C#": { description: "Formats C# code" },
      quotes: { description: '"Posts to the #releases channel"' },
      "a block": { description: ">\n  Posts to the #releases channel" },
      "a comment after a sentence": { description: "Posts notes. # keep this short" },
    },
  },
  "frontmatter-delimiter": {
    fires: {
      "a blank first line": { text: `\n‸${skillText("demo")}` },
      "an indented opening": { text: `  ‸${skillText("demo")}` },
      "a space after the opening": { text: skillText("demo").replace("---", "---‸ "), level: "warn" },
      "text after the closing": { text: `---\nname: demo\n${described}‸--- # Title\nGo.\n`, level: "warn" },
    },
    quiet: {
      "a rule in the body": { body: "One.\n\n---\n\nTwo.\n" },
      "hyphens inside a value": { description: "Converts --- quickly" },
    },
  },
  "frontmatter-duplicate-key": {
    fires: {
      "at the top": { fields: "license: MIT\n‸license: ISC\n", says: /license/ },
      "in metadata": { fields: "metadata:\n  team: a\n  ‸team: b\n" },
      "once in quotes": { fields: 'license: MIT\n‸"license": ISC\n' },
    },
    quiet: { "one key at two depths": { fields: "metadata:\n  name: other\n" } },
  },
  "frontmatter-host-key": {
    fires: {
      "a host's key under the strictest target": {
        fields: "‸model: opus\n",
        args: ["--target", "spec"],
        level: "error",
      },
    },
    quiet: {
      "a host's key by default": { fields: "model: opus\n" },
      "the specification's keys": { fields: "license: MIT\n", args: ["--target", "spec"] },
    },
  },
  "frontmatter-host-value": {
    fires: {
      effort: { fields: "effort: ‸hihg\n", says: /high/ },
      context: { fields: "context: ‸spoon\n", says: /fork/ },
      "a switch": { fields: "user-invocable: ‸sometimes\n" },
    },
    quiet: {
      "every spelling of a switch": {
        fields: "user-invocable: no\nbackground: 1\ndisable-model-invocation: True\n",
      },
    },
  },
  "frontmatter-missing": {
    fires: {
      "only a body": { text: "‸# Demo\n\nDo the task.\n" },
      "an empty file": { text: "‸", says: /empty/ },
      "no closing line": { text: `‸---\nname: demo\n${described}\nDo the task.\n`, says: /closed/ },
      "a title above it": { text: `# Demo\n\n‸${skillText("demo")}`, says: /top/ },
      "lone carriage returns": { text: `‸${skillText("demo").replaceAll("\n", "\r")}`, says: /CR/ },
    },
    quiet: { CRLF: { text: skillText("demo").replaceAll("\n", "\r\n") } },
  },
  "frontmatter-misspelt-key": {
    fires: {
      "an underscore": { fields: "‸allowed_tools: Read\n", says: /allowed-tools/ },
      "camel case": { fields: "‸allowedTools: Read\n", says: /allowed-tools/ },
      "a slip in a host's key": { fields: "‸user-invokable: false\n", says: /user-invocable/ },
      "a slip in a required key": {
        text: frontmatter("name: demo\n‸descripton: Converts.\n"),
        says: /description/,
      },
      "a capital": { text: frontmatter(`‸Name: demo\n${described}`), says: /`name`/ },
    },
    quiet: { "words in their own right": { fields: "mode: fast\ndate: today\ntags: [a]\nversion: one\n" } },
  },
  "frontmatter-unknown-key": {
    fires: { "each key of the author's own": { fields: "‸owner: tables\n‸risk: low\n", says: /metadata/ } },
    quiet: {
      "keys that hosts read": { fields: "model: opus\nglobs: a\nhomepage: b\n" },
      "keys under metadata": { fields: "metadata:\n  owner: tables\n" },
    },
  },
  "frontmatter-unquoted": {
    fires: {
      "a colon": { description: "Use when‸: the user has a table", says: /quotes/ },
      "a colon after wide characters": { description: "转换😀表格‸: 快" },
      "a colon at the end": { description: "Converts these‸:" },
      "a colon on a second line": { description: "Converts tables.\n  Use it when‸: asked" },
      "a leading at sign": { description: "‸@mentions the team" },
      "a leading backtick": { description: "‸`csv` to tables" },
      "a leading star": { description: "‸**Converts** tables" },
      "text after brackets": { fields: "argument-hint: ‸[file] more text\n" },
      "two values": { description: "Use when‸: asked", fields: "compatibility: Needs‸: git\n" },
    },
    quiet: {
      "an address and a time": { description: "Reads https://example.com at 10:30" },
      quotes: { description: '"Use when: asked"' },
    },
  },
  "frontmatter-yaml": {
    fires: {
      "an unclosed quote": { description: '‸"Converts tables', says: /quote/ },
      "a tab": { fields: "metadata:\n‸\tteam: a\n", says: /tab/ },
      "an unclosed list": { fields: "allowed-tools: ‸[Read, Grep\nlicense: MIT\n" },
      "a Windows path in double quotes": { description: '"Reads C:‸\\data"', says: /backslash/ },
      "a list": { text: frontmatter("‸- name\n- description\n"), says: /map/ },
      "a no-break space after a colon": {
        text: frontmatter(`name:‸\u00a0demo\n${described}`),
        says: /break/,
      },
      "no space after the colons": { text: frontmatter("‸name:demo\ndescription:Converts\n"), says: /space/ },
    },
    quiet: {
      "flow style": { text: frontmatter(`{name: demo, description: "${goodDescription}"}\n`) },
      "an alias": { fields: "license: &terms MIT\nmetadata:\n  terms: *terms\n" },
    },
  },
  "home-path": {
    fires: {
      Linux: { body: "Read ‸/home/qzw/notes/plan.txt first.\n" },
      macOS: { body: `${fence}sh\ncd ‸/Users/qzw/code\n${fence}\n` },
      Windows: { body: "Open `‸C:\\Users\\qzw\\notes.txt`.\n" },
    },
    quiet: {
      placeholders: { body: "Read /home/user/a, /Users/<name>/b, /home/$USER/c and ~/d.\n" },
      "a web address": { body: "See https://example.com/home/news/today.\n" },
    },
  },
  "line-endings": {
    fires: { CRLF: { text: `‸${skillText("demo").replaceAll("\n", "\r\n")}` } },
    quiet: { "CRLF in the body alone": { body: "One.\r\nTwo.\r\n" } },
  },
  "listing-budget": {
    fires: {
      "the first skill that does not fit": {
        description: `‸${"x".repeat(1000)}`,
        files: bulky(),
        says: /8,000/,
      },
    },
    quiet: {
      "a set that fits": { files: bulky() },
      "skills that only the user starts": {
        description: "x".repeat(1000),
        files: bulky("disable-model-invocation: true\n"),
      },
    },
  },
  "metadata-type": {
    fires: {
      text: { fields: "metadata: ‸tables\n", says: /map/ },
      "a number": { fields: "metadata:\n  version: ‸1.10\n", level: "info" },
    },
    quiet: {
      "a quoted number": { fields: 'metadata:\n  version: "1.10"\n' },
      "a tool's nested settings": { fields: 'metadata: {"openclaw": {"requires": {"bins": ["git"]}}}\n' },
    },
  },
  "name-duplicate": {
    fires: {
      "a neighbour with the name": {
        name: "‸demo",
        files: { "../a/SKILL.md": skillText("demo") },
        says: /`(skills\/)?a`/,
      },
    },
    quiet: {
      "a translation in another collection": {
        files: { "../../ja/skills/demo/SKILL.md": skillText("demo") },
      },
    },
  },
  "name-format": {
    fires: {
      capitals: { name: "‸Demo", says: /name: demo/ },
      "a space": { name: "‸my demo" },
      "an underscore": { name: "‸my_demo" },
      "a first hyphen": { name: "‸-demo" },
      "a last hyphen": { name: "‸demo-" },
      "a doubled hyphen": { name: "‸my--demo" },
      "a namespace": { name: "‸team:demo" },
      "an accent": { name: "‸démo" },
      "65 characters": { name: `‸${"a".repeat(65)}`, says: /64/ },
    },
    quiet: {
      "64 characters": { folder: "a".repeat(64) },
      "one letter": { folder: "a" },
      "a first digit": { folder: "3d-print" },
    },
  },
  "name-matches-dir": {
    fires: {
      "another name": { name: "‸other", says: /other.*demo/ },
      "another letter case": { folder: "Demo", name: "‸demo" },
    },
    quiet: { "a quoted name": { name: '"demo"' }, "a comment after the name": { name: "demo # short" } },
  },
  "name-required": {
    fires: {
      "no such key": { text: `‸${frontmatter(described)}`, says: /name: demo/ },
      "empty frontmatter": { text: `‸${frontmatter("")}` },
      "no value": { text: frontmatter(`‸name:\n${described}`) },
      "a number": { folder: "2048", name: "‸2048", says: /quotes/ },
    },
    quiet: { "a word that only YAML 1.1 takes for a boolean": { folder: "on" } },
  },
  "name-reserved": {
    fires: {
      "a host's own name": { folder: "synced", name: "‸synced" },
      "a built-in command": { folder: "help", name: "‸help", level: "info" },
      "a vendor's name": { folder: "claude-notes", name: "‸claude-notes", level: "info" },
    },
    quiet: { "a longer name": { folder: "help-desk" } },
  },
  placeholder: {
    fires: {
      TODO: { description: '‸"TODO: describe this skill"' },
      "another tool's description": { description: "‸A brief description of what this skill does" },
      "another tool's body": { body: "‸# Insert instructions below\n" },
      "an author": { fields: "metadata:\n  author: ‸your-name\n" },
    },
    quiet: {
      "a skill about TODO comments": { description: "TODO comments are listed by file." },
      "a quoted template": { body: `${fence}\n# Insert instructions below\n${fence}\n` },
    },
  },
  "ref-case": {
    fires: {
      "a file": { body: "[a](‸references/Guide.md)\n", files: guide, says: /references\/guide\.md/ },
      "a folder": { body: "[a](‸References/guide.md)\n", files: guide },
      backslashes: { body: "[a](‸references\\guide.md)\n", files: guide },
    },
    quiet: { "the right spelling": { body: "[a](./references/guide.md#Usage)\n", files: guide } },
  },
  "ref-depth": {
    fires: {
      "a parent folder": { body: "[a](‸../other/SKILL.md)\n" },
      "a parent folder behind a dot": { body: "[a](‸./../../x)\n" },
      "a parent folder behind a subfolder": { body: "[a](‸references/../../x.md)\n" },
      "a parent folder in percent signs": { body: "[a](‸%2e%2e/x.md)\n" },
      "two subfolders": {
        body: "[a](‸references/api/v1.md)\n",
        files: { "references/api/v1.md": "" },
        level: "warn",
      },
    },
    quiet: { "a detour that stays inside": { body: "[a](scripts/../references/guide.md)\n", files: guide } },
  },
  "ref-missing": {
    fires: {
      "a link": { body: "See [a](‸references/gone.md).\n" },
      "a picture": { body: "![a](‸assets/gone.png)\n" },
      "a link with a title": { body: '[a](‸references/gone.md "The guide")\n' },
      "a reference-style link": { body: "See [a][one].\n\n[one]: ‸references/gone.md\n" },
      "a link in angle brackets": { body: "[a](<‸references/long gone.md>)\n" },
      "a link in a table": { body: "| a | b |\n|---|---|\n| c | [d](‸gone.md) |\n" },
      "links at the end of a long table": {
        body: `| a | b |\n|---|---|\n${`| ${"word ".repeat(20)}| c |\n`.repeat(100)}| [d](‸gone.md) | [e](‸gone.md) |\n`,
      },
      "a link late in a nested paragraph": { body: "> - 表格 one\n>   two 😀 [a](‸gone.md)\n" },
      "each of two links to one file": { body: "[a](‸gone.md) and [b](‸gone.md)\n" },
      "a link after the same one in code": { body: "Write `[a](gone.md)` to get [a](‸gone.md).\n" },
      "a slip": { body: "[a](‸references/giude.md)\n", files: guide, says: /references\/guide\.md/ },
      "a dangling symbolic link": { body: "[a](‸notes.md)\n", links: { "notes.md": "nowhere.md" } },
    },
    quiet: {
      "a file, its section and its folder": {
        body: "[a](references/guide.md) [b](references/guide.md#top) [c](references/)\n",
        files: guide,
      },
      "an encoded space": { body: "[a](my%20notes.md)\n", files: { "my notes.md": "" } },
      "addresses and anchors": {
        body: "[a](https://example.com/a.md) [b](mailto:a@example.com) [c](#top) [d](//example.com/a.md)\n",
      },
      "code samples": { body: `\`[a](gone.md)\`\n\n${fence}\n[b](gone.md)\n${fence}\n\n    [c](gone.md)\n` },
      "a comment": { body: "Go.\n\n<!-- [a](gone.md) -->\n" },
      placeholders: { body: "[a](url) [b]({path}/a.md) [c]($DIR/a.md)\n" },
      "a footnote": { body: "Tables differ.[^1]\n\n[^1]: Mostly.\n" },
      "the bundle that build will write": { body: "[a](scripts/main.mjs)\n", files: { "src/main.ts": "" } },
    },
  },
  "ref-relative": {
    fires: {
      "the root": { body: "[a](‸/etc/guide.md)\n" },
      "the root, with a title": { body: "[a](‸/etc/guide.md 'Guide')\n" },
      "the root, in reference style": { body: "[a]\n\n[a]: ‸/etc/guide.md\n" },
      "the home folder": { body: "[a](‸~/guide.md)\n" },
      "a Windows drive": { body: "[a](‸C:\\docs\\guide.md)\n" },
      "a file address": { body: "[a](‸file:///etc/guide.md)\n" },
    },
    quiet: {
      "a call in code that looks like a link": {
        body: `${fence}js\nfns[0](/re/)\n${fence}\n\nOr \`fns[0](/re/)\`.\n`,
      },
    },
  },
  "script-missing": {
    fires: {
      "a command in a block": { body: `${fence}sh\npython ‸scripts/gone.py\n${fence}\n`, files: script },
      "a path after the skill's folder": { body: "Run `python {baseDir}/‸scripts/gone.py`.\n" },
      "another letter case": {
        body: "Run `python ‸scripts/Run.py`.\n",
        files: script,
        says: /scripts\/run\.py/,
      },
    },
    quiet: {
      "a script that exists": {
        body: "Run `python scripts/run.py`, or python scripts/run.py.\n",
        files: script,
      },
      "a script of the repository": {
        body: "Run `python scripts/run.py`.\n",
        files: { "../../scripts/run.py": "" },
      },
      "the bundle that build will write": {
        body: "Run `node scripts/main.mjs`.\n",
        files: { "src/main.ts": "" },
      },
    },
  },
  "skill-depth": {
    fires: {
      "a category folder": {
        folder: "office/demo",
        text: `‸${skillText("demo")}`,
        level: "info",
        says: /office/,
      },
      "a skill inside a skill": { files: { "inner/SKILL.md": `‸${skillText("inner")}` }, says: /demo/ },
    },
    quiet: { "a skill among a skill's evaluations": { files: { "evals/case/SKILL.md": skillText("case") } } },
  },
  "skill-file-name": {
    fires: {
      "small letters": { files: { "../other/skill.md": `‸${skillText("other")}` }, says: /SKILL\.md/ },
    },
    quiet: { "a reference about skills": { files: { "references/skill.md": "About skills.\n" } } },
  },
  "skill-file-symlink": {
    fires: {
      "a linked file": {
        at: "skills/other/SKILL.md:1:1",
        links: { "../other/SKILL.md": "../demo/SKILL.md" },
      },
    },
    quiet: {
      "a linked folder": {
        files: { "../../store/other/SKILL.md": skillText("other") },
        links: { "../other": "../store/other" },
        args: ["skills"],
      },
    },
  },
  "skill-file-unreadable": {
    fires: {
      "Windows-1252": {
        at: "skills/demo/SKILL.md:6:4",
        text: Buffer.from(skillText("demo", { body: "Café.\n" }), "latin1"),
        says: /UTF-8/,
      },
      "source with no SKILL.md": { at: "skills/other/SKILL.md:1:1", files: { "../other/src/main.ts": "" } },
    },
    quiet: { "text in any script": { body: "Café, 表格, جدول, 😀 and <|endoftext|>.\n" } },
  },
};

test("every documented rule has a case that fires and one that stays quiet", (t) => {
  const covered = Object.entries(rules)
    .filter(([, { fires, quiet }]) => Object.keys(fires).length > 0 && Object.keys(quiet).length > 0)
    .map(([id]) => id);
  assert.deepEqual(
    covered,
    rulesOf(new Sandbox(t), "lint").map(({ id }) => id),
  );
});

let documented;

for (const [rule, { fires, quiet }] of Object.entries(rules)) {
  describe(rule, () => {
    for (const [title, { args, at, level, says = /./, ...skill }] of Object.entries(fires)) {
      test(`reports ${title}`, (t) => {
        const sandbox = sandboxWith(t, skill);
        documented ??= rulesOf(sandbox, "lint");
        const usual = documented.find(({ id }) => id === rule);
        const { findings } = only(rule, lint(sandbox, args));
        assert.notEqual(findings.length, 0);
        assert.deepEqual(findings.map(placeOf), at ? [at] : sandbox.marked);
        for (const finding of findings) {
          assert.equal(finding.level, level ?? usual.level);
          assert.equal(finding.kind, usual.kind);
          assert.notEqual(finding.hint, "");
          assert.match(`${finding.message}; ${finding.hint}`, says);
        }
      });
    }

    for (const [title, { args, ...skill }] of Object.entries(quiet)) {
      test(`passes ${title}`, (t) => {
        assert.deepEqual(located(only(rule, lint(sandboxWith(t, skill), args))), []);
      });
    }
  });
}

describe("a whole skill", () => {
  test("with host keys, commas between tools and flow style has no findings", (t) => {
    const fields = "allowed-tools: Read, Grep\nmodel: opus\npaths: [a, b]\nmetadata: {team: tables}\n";
    assert.deepEqual(lint(sandboxWith(t, { fields })), { skills: 1, findings: [] });
  });

  test("with an unquoted colon is still checked by the other rules", (t) => {
    const sandbox = sandboxWith(t, {
      name: "other",
      description: `Note: ${goodDescription}`,
      body: "[a](gone.md)\n",
    });
    assert.deepEqual(verdicts(lint(sandbox)), [
      "error name-matches-dir",
      "error frontmatter-unquoted",
      "warn ref-missing",
    ]);
  });

  test("with broken YAML is not also told that its fields are missing", (t) => {
    assert.deepEqual(verdicts(lint(sandboxWith(t, { description: '"Converts' }))), [
      "error frontmatter-yaml",
    ]);
  });

  test("has the same lines and columns with CRLF", (t) => {
    const text = skillText("demo", { fields: "‸owner: a\n", body: "One\ntwo [a](‸gone.md)\n\n‸```\n" });
    const sandbox = sandboxWith(t, { text: `‸${text.replaceAll("\n", "\r\n")}` });
    assert.deepEqual(lint(sandbox).findings.map(placeOf), sandbox.marked);
  });

  for (const template of ["plain", "script"]) {
    test(`fresh from the ${template} template is told of its placeholder, and has no dead link`, (t) => {
      const sandbox = new Sandbox(t).write({ "hone.yaml": "version: 1\n" });
      sandbox.hone(["new", "demo", "--template", template], { status: 0 });
      assert.deepEqual([...new Set(verdicts(lint(sandbox)))], ["warn placeholder"]);
    });
  }
});
