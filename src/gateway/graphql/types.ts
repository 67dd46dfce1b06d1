// GraphQL types for the JSON Schemas of one action.
import {
  type GraphQLFieldConfigArgumentMap,
  GraphQLInputObjectType,
  type GraphQLInputType,
  GraphQLList,
  GraphQLNonNull,
  GraphQLObjectType,
  type GraphQLOutputType,
  type GraphQLScalarType,
  isScalarType,
} from "graphql";
import {
  choicesOf,
  type Form,
  formsOf,
  isClosedObject,
  itemsOf,
  propertiesOf,
  type Schema,
} from "./json-schema";
import { capitalized, claimName, fieldNames } from "./names";
import { GraphQLJson, scalarFor } from "./scalars";

/** The `extensions` of each field and argument that is made here. */
export type Origin = { property: string; isNullable: boolean; isRequired: boolean };

interface Member {
  name: string;
  schemas: Schema[];
  forms: Form[];
  description: string | undefined;
  extensions: Origin;
}

const isNull = (form: Form) => form.type === "null";
const allowsNull = (forms: Form[]) => forms.some((form) => isNull(form) || form.type === "any");

function descriptionOf(schemas: Schema[], forms: Form[]): string | undefined {
  const described = [...schemas, ...forms.map((form) => form.schema)].find((schema) => schema.description);
  const choices = forms.filter((form) => !isNull(form)).map((form) => choicesOf(form.schema));
  const listed = choices.length > 0 && choices.every(Boolean) ? choices.flat() : [];
  const fallback = schemas[0]?.default;
  const paragraphs = [
    described?.description,
    listed.length > 0 && `One of ${listed.map((choice) => JSON.stringify(choice)).join(", ")}.`,
    fallback !== undefined && `By default ${JSON.stringify(fallback)}.`,
  ];
  return paragraphs.filter(Boolean).join("\n\n") || undefined;
}

/** What is common to arguments and results: which forms make a list, which an object, and which a scalar. */
abstract class Types<Composite> {
  /** By their forms, so that a recursive schema gives a recursive type. */
  readonly #made = new Map<string, Composite | GraphQLScalarType>();
  readonly #numbers = new Map<Schema, number>();

  constructor(
    protected readonly root: Schema,
    protected readonly typeNames: Set<string>,
  ) {}

  protected abstract listOf(items: Form[], name: string): Composite;
  protected abstract objectOf(forms: Form[], name: string): Composite;

  protected typeOf(formsOrNull: Form[], name: string): Composite | GraphQLScalarType {
    const forms = formsOrNull.filter((form) => !isNull(form));
    const isList = forms.every((form) => form.type === "array");
    if (forms.length === 0 || !(isList || forms.every(isClosedObject))) return scalarFor(forms);

    const key = forms.map(({ schema }) => this.#numberOf(schema)).join();
    const known = this.#made.get(key);
    if (known) return known;
    // A list that holds itself, with no object between, has no type in GraphQL.
    this.#made.set(key, GraphQLJson);
    const type = isList
      ? this.listOf(formsOf(forms.flatMap(itemsOf), this.root), name)
      : this.objectOf(forms, name);
    this.#made.set(key, type);
    return type;
  }

  protected membersOf(forms: Form[], owner: string): Member[] {
    const properties = propertiesOf(forms);
    const names = fieldNames([...properties.keys()], owner);
    return [...properties].map(([property, { schemas, isRequired }]) => {
      const own = formsOf(schemas, this.root);
      return {
        schemas,
        name: names.get(property) ?? property,
        forms: own,
        description: descriptionOf(schemas, own),
        extensions: { property, isRequired, isNullable: allowsNull(own) },
      };
    });
  }

  #numberOf(schema: Schema): number {
    const number = this.#numbers.get(schema) ?? this.#numbers.size;
    this.#numbers.set(schema, number);
    return number;
  }
}

/** Every field may be null, so that one value that an API left out does not cost the whole result. */
export class ResultTypes extends Types<GraphQLOutputType> {
  resultOf(field: string): GraphQLOutputType {
    return this.typeOf(formsOf([this.root], this.root), `${capitalized(field)}Result`);
  }

  protected listOf(items: Form[], name: string): GraphQLOutputType {
    return new GraphQLList(this.typeOf(items, name));
  }

  protected objectOf(forms: Form[], wanted: string): GraphQLOutputType {
    const name = claimName(this.typeNames, wanted);
    const fieldOf = ({ description, extensions, ...member }: Member) =>
      [
        member.name,
        { type: this.typeOf(member.forms, name + capitalized(member.name)), description, extensions },
      ] as const;
    return new GraphQLObjectType({
      name,
      fields: () => Object.fromEntries(this.membersOf(forms, name).map(fieldOf)),
    });
  }
}

export class ArgumentTypes extends Types<GraphQLInputType> {
  argumentsOf(field: string): GraphQLFieldConfigArgumentMap {
    const forms = formsOf([this.root], this.root);
    return this.#fieldsOf(this.membersOf(forms, field), capitalized(field), { showsDefaults: true });
  }

  protected listOf(items: Form[], name: string): GraphQLInputType {
    const type = this.typeOf(items, name);
    return new GraphQLList(allowsNull(items) ? type : new GraphQLNonNull(type));
  }

  protected objectOf(forms: Form[], stem: string): GraphQLInputType {
    const name = claimName(this.typeNames, `${stem}Input`);
    const fields = () => this.#fieldsOf(this.membersOf(forms, name), stem, { showsDefaults: false });
    return new GraphQLInputObjectType({ name, fields });
  }

  // Defaults are for the action to fill in. graphql-js would do so too, which can be undone for arguments alone.
  #fieldsOf(
    members: Member[],
    stem: string,
    { showsDefaults }: { showsDefaults: boolean },
  ): GraphQLFieldConfigArgumentMap {
    const entries = members.map(({ name, forms, schemas, description, extensions }) => {
      const type = this.typeOf(forms, stem + capitalized(name));
      const isNeeded = extensions.isRequired && !extensions.isNullable;
      const defaultValue = showsDefaults ? literalDefault(type, schemas[0]?.default) : undefined;
      return [
        name,
        { type: isNeeded ? new GraphQLNonNull(type) : type, description, defaultValue, extensions },
      ] as const;
    });
    return Object.fromEntries(entries);
  }
}

/** Undefined unless introspection could print it. */
function literalDefault(type: GraphQLInputType, value: unknown): unknown {
  if (value === undefined || !isScalarType(type) || type === GraphQLJson) return undefined;
  try {
    return type.parseValue(value);
  } catch {
    return undefined;
  }
}
