import { type AnyNode, type Expression, parse } from "acorn";
import { fullAncestor } from "acorn-walk";

/** Fields that are read by people. An address in one is a link, and not something that the skill calls. */
const PROSE_FIELDS = new Set([
  ...["doc", "description", "title", "logo", "label", "help", "placeholder", "oauth2"],
  ...["repository", "homepage", "bugs", "author", "contributors", "license", "$schema"],
]);

/** Stands for a part of a text that only running the code would tell. */
const UNKNOWN = "\0";

const ADDRESS = /^https?:\/\/(?:[^/@\s\0]*@)?([\p{L}\p{N}_.{}-]+|\[[\da-f:]+\])(:\d+)?(?=$|[/?#\0]|:\0)/iu;

/**
 * The hosts of the addresses that a skill's own code spells out: texts that start with http(s)://. A constant in
 * one is filled in, and a credential becomes a `{key}` part.
 */
export function hostsInCode(code: string, credentialKeys: readonly string[]): string[] {
  // As a script, since a module may not export what was declared in a library that has been cut out.
  const program = parse(code, {
    ecmaVersion: "latest",
    allowImportExportEverywhere: true,
    allowAwaitOutsideFunction: true,
  });
  const reader = new TextReader(program.body, credentialKeys);
  const hosts = new Set<string>();
  fullAncestor(program, (node, _state, ancestors) => {
    const parent = ancestors.at(-2);
    if (!isText(node) || (parent && isConcatenation(parent))) return;
    if (!/^http/i.test(reader.read(node)) || isInProse(ancestors)) return;
    const locals = ancestors.flatMap((block) => (block.type === "BlockStatement" ? block.body : []));
    const found = hostOf(new TextReader(locals, credentialKeys, reader).read(node));
    if (found) hosts.add(found);
  });
  return [...hosts].sort();
}

function hostOf(text: string): string | undefined {
  const [, name, port = ""] = ADDRESS.exec(text) ?? [];
  if (!name || /[.-]$/.test(name)) return undefined;
  if (name.includes("{")) return name + port;
  return /[.:]|^localhost$/i.test(name) && URL.canParse(`http://${name}`)
    ? new URL(`http://${name}`).hostname + port
    : undefined;
}

function isConcatenation(node: AnyNode): boolean {
  return node.type === "BinaryExpression" && node.operator === "+";
}

function isText(node: AnyNode): boolean {
  return node.type === "Literal" || node.type === "TemplateLiteral" || isConcatenation(node);
}

/** What runs within a field is code, whatever the field is called: `const doc = await fetch(...)`. */
function isInProse(ancestors: readonly AnyNode[]): boolean {
  const isLocal = ancestors.some(isFunction);
  const start = ancestors
    .map((node) => isFunction(node) || node.type === "AwaitExpression")
    .lastIndexOf(true);
  return ancestors.slice(start + 1).some((node, at, rest) => isProse(node, rest[at + 1], isLocal));
}

function isProse(node: AnyNode, child: AnyNode | undefined, isLocal: boolean): boolean {
  // An action may be called `help`, and its code is code.
  if (node.type === "Property") return PROSE_FIELDS.has(nameOf(node.key)) && !isAction(node.value);
  if (node.type === "VariableDeclarator") {
    return !isLocal && PROSE_FIELDS.has(nameOf(node.id)) && !isAction(node.init);
  }
  if (node.type === "NewExpression") return nameOf(node.callee).endsWith("Error");
  return node.type === "CallExpression" && nameOf(node.callee) === "describe" && child !== node.callee;
}

function isFunction(node: AnyNode): boolean {
  return node.type.includes("Function");
}

function isAction(node: AnyNode | null | undefined): boolean {
  if (node?.type !== "ObjectExpression") return false;
  return node.properties.some(
    (property) => property.type === "Property" && nameOf(property.key) === "execute",
  );
}

/** "b" of `b`, `"b"`, `a.b` and `a["b"]`. */
function nameOf(node: AnyNode): string {
  if (node.type === "MemberExpression") return nameOf(node.property);
  if (node.type === "Literal") return String(node.value);
  return node.type === "Identifier" ? node.name : "";
}

class TextReader {
  private readonly constants = new Map<string, string>();

  constructor(
    statements: readonly AnyNode[],
    private readonly credentialKeys: readonly string[],
    private readonly outer?: TextReader,
  ) {
    for (const statement of statements) {
      if (statement.type !== "VariableDeclaration") continue;
      for (const { id, init } of statement.declarations) {
        const text = init ? this.read(init) : UNKNOWN;
        if (id.type === "Identifier" && text !== UNKNOWN) this.constants.set(id.name, text);
      }
    }
  }

  read(node: AnyNode): string {
    if (node.type === "Literal") return String(node.value);
    if (node.type === "TemplateLiteral") {
      const part = (at: number) => (at > 0 ? this.read(node.expressions[at - 1] as Expression) : "");
      return node.quasis.map(({ value }, at) => part(at) + value.cooked).join("");
    }
    if (node.type === "BinaryExpression" && node.operator === "+") {
      return this.read(node.left) + this.read(node.right);
    }
    const name = nameOf(node);
    const constant =
      node.type === "Identifier" ? (this.constants.get(name) ?? this.outer?.constants.get(name)) : undefined;
    return constant ?? (this.credentialKeys.includes(name) ? `{${name}}` : UNKNOWN);
  }
}
