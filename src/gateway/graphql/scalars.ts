import {
  GraphQLBoolean,
  GraphQLError,
  GraphQLFloat,
  GraphQLInt,
  GraphQLScalarType,
  GraphQLString,
} from "graphql";
import { type Form, fitsInt32 } from "./json-schema";

export const GraphQLJson = new GraphQLScalarType({
  name: "JSON",
  description:
    "Any JSON value. It stands for records, for unions of unlike things, and for what has no schema.",
});

const GraphQLLong = new GraphQLScalarType({
  name: "Long",
  description: "A whole number that may need more than the 32 bits of an Int, and at most 53.",
  parseValue(value) {
    if (!Number.isSafeInteger(value)) throw new GraphQLError("Long needs a whole number of at most 53 bits");
    return value;
  },
});

/** The narrowest that holds every one of the forms. */
export function scalarFor(forms: Form[]): GraphQLScalarType {
  const areAll = (...types: string[]) => forms.length > 0 && forms.every(({ type }) => types.includes(type));
  if (areAll("string")) return GraphQLString;
  if (areAll("boolean")) return GraphQLBoolean;
  if (areAll("integer")) return forms.every(fitsInt32) ? GraphQLInt : GraphQLLong;
  return areAll("integer", "number") ? GraphQLFloat : GraphQLJson;
}
