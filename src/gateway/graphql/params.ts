// From the arguments that graphql-js has checked, back to an action's parameters.
import {
  type GraphQLArgument,
  type GraphQLInputType,
  type GraphQLResolveInfo,
  getNullableType,
  isInputObjectType,
  isListType,
  Kind,
} from "graphql";
import type { Origin } from "./types";

export type Values = Record<string, unknown>;

function valueFor(value: unknown, declared: GraphQLInputType): unknown {
  const type = getNullableType(declared);
  if (value === null) return null;
  if (isListType(type)) return (value as unknown[]).map((item) => valueFor(item, type.ofType));
  return isInputObjectType(type) ? objectFor(value as Values, Object.values(type.getFields())) : value;
}

/** A null counts as leaving the value out, unless the action takes null. */
function objectFor(values: Values, fields: readonly GraphQLArgument[]): Values {
  const object: Values = Object.create(null);
  for (const { name, type, extensions } of fields) {
    const { property, isNullable, isRequired } = extensions as Origin;
    const value = Object.hasOwn(values, name) ? values[name] : undefined;
    if (value !== undefined && value !== null) object[property] = valueFor(value, type);
    else if (isNullable && (isRequired || value === null)) object[property] = null;
  }
  return object;
}

/** Less the defaults that graphql-js filled in: the action's own may be computed at each call. */
function givenOf(values: Values, info: GraphQLResolveInfo): Values {
  const given: Values = {};
  for (const { name, value } of info.fieldNodes[0]?.arguments ?? []) {
    if (value.kind !== Kind.VARIABLE || Object.hasOwn(info.variableValues, value.name.value)) {
      given[name.value] = values[name.value];
    }
  }
  return given;
}

export function paramsOf(values: Values, info: GraphQLResolveInfo): string {
  const declared = info.parentType.getFields()[info.fieldName]?.args ?? [];
  return JSON.stringify(objectFor(givenOf(values, info), declared));
}
