// Usage: node scripts/licences.mjs TOOLCHAIN PREFIX
// Gathers the licences of all that an installed hone holds of other people's work, into
// PREFIX/share/doc/hone/third-party.
import fs from "node:fs";
import { basename, join } from "node:path";

const [toolchain, prefix] = process.argv.slice(2);
const output = join(prefix, "share/doc/hone/third-party");
const readJson = (path) => JSON.parse(fs.readFileSync(path, "utf8"));

// These leave no file of their own: they are compiled into the program.
const compiledIn = [
  "cli11",
  "cmark-gfm",
  "inja",
  "libboost-headers",
  "libgcc",
  "libstdcxx",
  "nlohmann_json",
  "quickjs",
  "xxhash",
  "yaml",
];
const isBuildTool = (name) => /^(@biomejs\/|@types\/|@?typescript\b|undici-types$)/.test(name);

function condaPackages() {
  const shipped = new Set(fs.readdirSync(join(prefix, "lib/hone")));
  const isShipped = (path) => /^(bin|lib)\/[^/]+$/.test(path) && shipped.has(basename(path));
  const records = fs.globSync(join(toolchain, "conda-meta/*.json")).map(readJson);
  return records
    .filter(({ name, files }) => compiledIn.includes(name) || files.some(isShipped))
    .map(({ name, version, license, link, files }) => ({
      name,
      version,
      license,
      from: "conda-forge",
      texts: [
        ...fs.globSync(join(link.source, "info/licenses/*")),
        ...files.filter((path) => path.startsWith("share/licenses/")).map((path) => join(toolchain, path)),
      ],
    }));
}

function npmPackages() {
  return Object.entries(readJson("package-lock.json").packages)
    .map(([path, { version, license }]) => ({
      name: path.split("node_modules/").at(-1),
      version,
      license,
      path,
    }))
    .filter(({ name }) => name !== "" && !isBuildTool(name))
    .map((each) => ({
      ...each,
      from: "npm",
      texts: fs
        .readdirSync(each.path)
        .filter((name) => /licen[cs]e|notice/i.test(name))
        .map((name) => join(each.path, name)),
    }));
}

const packages = [...condaPackages(), ...npmPackages()].sort((left, right) =>
  left.name.localeCompare(right.name),
);
fs.rmSync(output, { recursive: true, force: true });
// SQLite is in the public domain, with a blessing in place of a licence.
for (const { name, texts } of packages.filter(({ license }) => license !== "blessing")) {
  fs.mkdirSync(join(output, name), { recursive: true });
  for (const text of texts)
    fs.cpSync(text, join(output, name, basename(text)), { recursive: true, dereference: true });
  if (texts.length === 0)
    console.error(`warning: the text of the licence of ${name} is no longer in the package cache`);
}
const rows = packages.map(
  ({ name, version, license, from }) => `| ${name} | ${version} | ${license} | ${from} |`,
);
const introduction = `hone includes these, unchanged. Each folder here has the text of a licence. The source of each is where its
package of that name and version says. Those under the LGPL are separate files in lib/hone, which you may replace.`;
const table = ["| Name | Version | Licence | Package |", "|---|---|---|---|", ...rows].join("\n");
fs.writeFileSync(join(output, "README.md"), `# Other people's work in hone\n\n${introduction}\n\n${table}\n`);
