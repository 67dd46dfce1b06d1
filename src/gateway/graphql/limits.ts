// These are checked before validation, whose cost can grow faster than the query.
import { type DocumentNode, GraphQLError, Kind, parse, type SelectionSetNode } from "graphql";

export const limits = {
  characters: 100_000,
  tokens: 15_000,
  /** That of the standard introspection query is 15. */
  depth: 20,
  aliases: 32,
  /** Each of these can repeat the whole schema. */
  schemaAliases: 4,
  calls: 32,
  /** Counted once for each use of their fragment. */
  selections: 5000,
  /** Of one field in one place. Validation compares each pair of them. */
  repeats: 32,
};

export function check(count: number, limit: number, what: string): void {
  if (count <= limit) return;
  throw new GraphQLError(`The query is over the limit of ${limit} ${what}`, {
    extensions: { code: "QUERY_LIMIT" },
  });
}

function checkSelections(document: DocumentNode): void {
  const fragments = new Map<string, SelectionSetNode>();
  for (const definition of document.definitions) {
    if (definition.kind === Kind.FRAGMENT_DEFINITION)
      fragments.set(definition.name.value, definition.selectionSet);
  }
  const aliases = new Set<string>();
  const repeats = new Map<string, number>();
  const open = new Set<SelectionSetNode>();
  const schemaAliases = new Set<string>();
  let count = 0;

  function walk(set: SelectionSetNode | undefined, path: string, depth: number, isInSchema: boolean): void {
    // Validation reports fragments that are unknown or that spread themselves.
    if (!set || open.has(set)) return;
    open.add(set);
    check(depth, limits.depth, "levels");
    check(open.size, 3 * limits.depth, "levels of fields and fragments");
    for (const selection of set.selections) {
      check(++count, limits.selections, "selections");
      if (selection.kind === Kind.FRAGMENT_SPREAD)
        walk(fragments.get(selection.name.value), path, depth, isInSchema);
      if (selection.kind === Kind.INLINE_FRAGMENT) walk(selection.selectionSet, path, depth, isInSchema);
      if (selection.kind !== Kind.FIELD) continue;
      const place = `${path}.${(selection.alias ?? selection.name).value}`;
      const times = (repeats.get(place) ?? 0) + 1;
      repeats.set(place, times);
      check(times, limits.repeats, "repeats of a field");
      if (selection.alias) check(aliases.add(place).size, limits.aliases, "aliases");
      const isOfSchema = isInSchema || selection.name.value === "__schema";
      if (selection.alias && isOfSchema)
        check(schemaAliases.add(place).size, limits.schemaAliases, "aliases in __schema");
      walk(selection.selectionSet, place, depth + 1, isOfSchema);
    }
    open.delete(set);
  }

  document.definitions.forEach((definition, index) => {
    aliases.clear();
    if ("selectionSet" in definition) walk(definition.selectionSet, String(index), 1, false);
  });
}

/** Throws a GraphQLError. */
export function parseWithinLimits(query: string): DocumentNode {
  check(query.length, limits.characters, "characters; send long values as variables");
  try {
    const document = parse(query, { maxTokens: limits.tokens });
    checkSelections(document);
    return document;
  } catch (error) {
    // The parser recurses, and nothing else of its own can go wrong but the stack.
    if (!(error instanceof GraphQLError)) check(Infinity, limits.depth, "levels");
    throw error;
  }
}
