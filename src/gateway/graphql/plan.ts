// Reads a request, and does all of it but its actions. graphql_planner.cpp calls `plan`.
import {
  type ASTVisitor,
  type DocumentNode,
  type ExecutionResult,
  executeSync,
  GraphQLError,
  type GraphQLSchema,
  getLocation,
  OperationTypeNode,
  specifiedRules,
  type ValidationContext,
  validate,
} from "graphql";
import { findRoundedInteger, isRoundedInteger, roundingProblem } from "../../../sdk/runtime/literals";
import type { Skill } from "./host";
import { check, limits, parseWithinLimits } from "./limits";
import type { Values } from "./params";
import { type Call, type Calls, schemaFor } from "./schema";
import { constant, selectionOf } from "./selection";

/** All but the names in it are JSON, and each of its fields is a `Selection`. */
interface Work {
  isSerial: boolean;
  fields: string[];
  calls: { skill: string; action: string; params: string; locations: string }[];
  errors: string[];
}

/** The whole response, if there is no call to make. */
export type Plan = { status: number; response: string } | Work;

interface Request {
  query: string;
  variables?: Values | null;
  operationName?: string | null;
}

/** What does not depend on a call's arguments. */
interface Outline {
  selection: string;
  locations: string;
}

interface Query {
  document: DocumentNode;
  errors: readonly GraphQLError[];
  /** By operation and key. There is none if directives may make them depend on variables. */
  outlines: Map<string, Outline> | undefined;
}

/** In the schemas of all tokens together. Each takes about 10 kB. */
const mostKeptActions = 5000;
const mostKeptCharacters = 100_000;

function noRoundedIntegers(context: ValidationContext): ASTVisitor {
  return {
    IntValue(node) {
      if (!isRoundedInteger(node.value)) return;
      context.reportError(new GraphQLError(roundingProblem(node.value), { nodes: node }));
    },
  };
}

const rules = [...specifiedRules, noRoundedIntegers];

/** A schema, and the queries that have been validated against it. */
class Graph {
  readonly schema: GraphQLSchema;
  readonly size: number;
  readonly #queries = new Map<string, Query>();
  #characters = 0;

  constructor(skills: Skill[]) {
    this.schema = schemaFor(skills);
    this.size = skills.reduce((sum, skill) => sum + skill.actions.length, 1);
  }

  queryOf(text: string): Query {
    const known = this.#queries.get(text);
    if (known) return known;
    const document = parseWithinLimits(text);
    const errors = validate(this.schema, document, rules, { maxErrors: 10 });
    const query = { document, errors, outlines: text.includes("@") ? undefined : new Map() };
    this.#characters += text.length;
    if (this.#characters > mostKeptCharacters) {
      this.#queries.clear();
      this.#characters = text.length;
    }
    this.#queries.set(text, query);
    return query;
  }
}

/** By catalogue, oldest first. */
const graphs = new Map<string, Graph>();
let newestGeneration = 0;

function graphFor(generation: number, grants: string): Graph {
  const key = `${generation} ${grants}`;
  const known = graphs.get(key);
  if (known) return known;

  if (generation > newestGeneration) graphs.clear();
  newestGeneration = Math.max(newestGeneration, generation);
  const graph = new Graph(host.skills());
  let size = [...graphs.values()].reduce((sum, other) => sum + other.size, graph.size);
  for (const [oldKey, old] of graphs) {
    if (size <= mostKeptActions) break;
    graphs.delete(oldKey);
    size -= old.size;
  }
  graphs.set(key, graph);
  return graph;
}

function requestOf(body: string): Request | undefined {
  try {
    const request: Request = JSON.parse(body);
    const { query, variables, operationName } = request;
    const hasVariables = typeof (variables ?? {}) === "object" && !Array.isArray(variables);
    return typeof query === "string" && hasVariables && typeof (operationName ?? "") === "string"
      ? request
      : undefined;
  } catch {
    return undefined;
  }
}

function outlineOf({ info }: Call, { outlines }: Query): Outline {
  const key = String(info.path.key);
  const place = `${info.operation.name?.value} ${key}`;
  const outline = outlines?.get(place) ?? {
    selection: JSON.stringify({ key, ...selectionOf(info.returnType, info.fieldNodes, info) }),
    locations: JSON.stringify(
      info.fieldNodes.flatMap(({ loc }) => (loc ? getLocation(loc.source, loc.start) : [])),
    ),
  };
  outlines?.set(place, outline);
  return outline;
}

function workOf(result: ExecutionResult, calls: Calls, query: Query): Work {
  const errors = (result.errors ?? []).map((error) => JSON.stringify(error));
  const work: Work = { isSerial: false, fields: [], calls: [], errors };
  for (const [key, value] of Object.entries(result.data ?? {})) {
    const call = calls.get(key);
    if (!call) {
      work.fields.push(JSON.stringify(constant(key, value)));
      continue;
    }
    const { selection, locations } = outlineOf(call, query);
    work.isSerial = call.info.operation.operation === OperationTypeNode.MUTATION;
    work.fields.push(selection);
    work.calls.push({ skill: call.skill, action: call.action, params: call.params, locations });
  }
  return work;
}

const answer = (result: ExecutionResult, status = 200): Plan => ({
  status,
  response: JSON.stringify(result),
});

function planOf(graph: Graph, request: Request): Plan {
  const query = graph.queryOf(request.query);
  if (query.errors.length > 0) return answer({ errors: query.errors });
  const calls: Calls = new Map();
  const result = executeSync({
    schema: graph.schema,
    document: query.document,
    variableValues: request.variables,
    operationName: request.operationName || undefined,
    contextValue: calls,
  });
  if (calls.size === 0 || !result.data) return answer(result);
  check(calls.size, limits.calls, "actions");
  return workOf(result, calls, query);
}

/** Catalogues of the same generation and grants are the same. */
export function plan(generation: number, grants: string, body: string): Plan {
  const request = requestOf(body);
  if (!request) {
    const message =
      "The body must be a JSON object with a `query`, and may have `variables` and `operationName`";
    return answer({ errors: [new GraphQLError(message)] }, 400);
  }
  const rounded = findRoundedInteger(body);
  if (rounded) return answer({ errors: [new GraphQLError(roundingProblem(rounded))] });
  try {
    return planOf(graphFor(generation, grants), request);
  } catch (error) {
    if (error instanceof GraphQLError) return answer({ errors: [error] });
    throw error;
  }
}
