// What a request selects from an action's result, as graphql_plan.hpp has it.
import {
  type FieldNode,
  type GraphQLObjectType,
  type GraphQLOutputType,
  type GraphQLResolveInfo,
  getNamedType,
  isListType,
  isObjectType,
} from "graphql";
import { collectSubfields } from "graphql/execution/collectFields";
import type { Origin } from "./types";

export interface Selection {
  key?: string;
  property?: string;
  /** "list", "object", "constant", or the name of a scalar. */
  kind: string;
  parts?: Selection[];
}

export const constant = (key: string, value: unknown): Selection => ({
  key,
  kind: "constant",
  property: JSON.stringify(value),
});

function fieldsOf(
  type: GraphQLObjectType,
  nodes: readonly FieldNode[],
  info: GraphQLResolveInfo,
): Selection[] {
  const collected = collectSubfields(info.schema, info.fragments, info.variableValues, type, nodes);
  return [...collected].map(([key, group]) => {
    const field = type.getFields()[group[0]?.name.value ?? ""];
    // Validation has left only __typename.
    if (!field) return constant(key, type.name);
    return { key, property: (field.extensions as Origin).property, ...selectionOf(field.type, group, info) };
  });
}

export function selectionOf(
  type: GraphQLOutputType,
  nodes: readonly FieldNode[],
  info: GraphQLResolveInfo,
): Selection {
  if (isListType(type)) return { kind: "list", parts: [selectionOf(type.ofType, nodes, info)] };
  if (isObjectType(type)) return { kind: "object", parts: fieldsOf(type, nodes, info) };
  return { kind: getNamedType(type).name };
}
