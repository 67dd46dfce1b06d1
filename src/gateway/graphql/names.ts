// Names cannot be mapped back by rule, so each field remembers the property that it stands for.

const isLegal = (name: string) => /^(?!__)[A-Za-z_]\w*$/.test(name);

export const capitalized = (word: string) => word.charAt(0).toUpperCase() + word.slice(1);

/** `per_page` and `per-page` give `perPage`; `_id` stays as it is, and `24hr` gives `_24hr`. */
function camelCased(property: string): string {
  if (/^[A-Za-z][A-Za-z0-9]*$/.test(property)) return property;
  const [first = "", ...rest] = property.match(/[A-Za-z0-9]+/g) ?? [];
  const name = first + rest.map(capitalized).join("");
  return property.startsWith("_") || !isLegal(name) ? `_${name}` : name;
}

/** Takes `wanted`, or else the first of `wanted2`, `wanted3`... that is free. */
export function claimName(taken: Set<string>, wanted: string): string {
  let name = wanted;
  for (let number = 2; taken.has(name); number++) name = wanted + number;
  taken.add(name);
  return name;
}

/** A name for each property of one object. Those that would share a name keep their own spelling if they can. */
export function fieldNames(properties: string[], owner: string): Map<string, string> {
  const wanted = new Map(properties.map((property) => [property, camelCased(property)]));
  const uses = new Map<string, number>();
  for (const name of wanted.values()) uses.set(name, (uses.get(name) ?? 0) + 1);
  if (uses.size === wanted.size) return wanted;

  const taken = new Set([...wanted.values(), ...properties]);
  for (const [property, name] of wanted) {
    if (uses.get(name) === 1 || name === property) continue;
    const given = isLegal(property) && !uses.has(property) ? property : claimName(taken, name);
    wanted.set(property, given);
    host.reportClash(`in ${owner}, \`${name}\` would have two meanings, so \`${property}\` is \`${given}\``);
  }
  return wanted;
}
