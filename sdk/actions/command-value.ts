import { isJsonText } from "../runtime/literals.js";
import { badArgument, resolveJson, resolveNumber } from "../runtime/resolve.js";
import { type JsonSchema, typesOf } from "./catalog.js";

/** The value that a flag's text stands for. Undefined text is a flag with nothing after it. */
export function convertFlag(flag: string, text: string | undefined, schema: JsonSchema): unknown {
  const types = typesOf(schema).map((type) => (type === "integer" ? "number" : type));
  const admits = (type: string) => types.length === 0 || types.includes(type);
  if (text === undefined) {
    if (admits("boolean")) return true;
    throw badArgument(flag, "needs a value");
  }
  if (admits("string")) return isOtherThanText(text, admits) ? resolveJson(flag, text) : text;
  if (admits("null") && text === "null") return null;
  if ((admits("array") || admits("object")) && /^\s*[[{]/.test(text)) return resolveJson(flag, text);
  if (admits("number") && !(admits("boolean") && /^[a-z]/i.test(text)))
    return resolveNumber(flag, text.trim());
  if (admits("boolean")) return convertBoolean(flag, text);
  const example = admits("array") ? `'["a","b"]'` : `'{"key":"value"}'`;
  throw badArgument(flag, `must be JSON, as in ${example}, received: ${text}`);
}

/** Where text is allowed too, only what nobody would mean as text is converted: 7, but not 007 or 1.10. */
function isOtherThanText(text: string, admits: (type: string) => boolean): boolean {
  if (/^\s*\[/.test(text)) return admits("array") && isJsonText(text);
  if (/^\s*\{/.test(text)) return admits("object") && isJsonText(text);
  if (text === "true" || text === "false") return admits("boolean");
  if (text === "null") return admits("null");
  return admits("number") && String(Number(text)) === text && Math.abs(Number(text)) <= 2 ** 53;
}

function convertBoolean(flag: string, text: string): boolean {
  if (/^(true|1|yes)$/i.test(text)) return true;
  if (/^(false|0|no)$/i.test(text)) return false;
  throw badArgument(flag, `must be a boolean (true/1/yes or false/0/no), received: ${text}`);
}
