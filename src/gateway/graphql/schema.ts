import {
  type GraphQLFieldConfig,
  type GraphQLFieldConfigMap,
  GraphQLList,
  GraphQLNonNull,
  GraphQLObjectType,
  type GraphQLResolveInfo,
  GraphQLSchema,
  GraphQLString,
} from "graphql";
import type { Action, Skill } from "./host";
import { paramsOf, type Values } from "./params";
import { ArgumentTypes, ResultTypes } from "./types";

export interface Call {
  skill: string;
  action: string;
  params: string;
  info: GraphQLResolveInfo;
}

/** The context of an execution. An action's resolver only notes its call here, under its key in the response. */
export type Calls = Map<string | number, Call>;

const text = new GraphQLNonNull(GraphQLString);
const listOf = (type: GraphQLObjectType) => new GraphQLNonNull(new GraphQLList(new GraphQLNonNull(type)));

const actionType = new GraphQLObjectType<Action>({
  name: "SkillAction",
  fields: {
    name: { type: text },
    field: { type: text, description: "The field of Query or Mutation that calls it" },
    description: { type: text },
    effect: {
      type: GraphQLString,
      description: '"read" or "write", or null if it does not say',
      resolve: ({ isQuery, isMutation }) => (isQuery && isMutation ? null : isQuery ? "read" : "write"),
    },
  },
});

const skillType = new GraphQLObjectType<Skill>({
  name: "Skill",
  fields: {
    name: { type: text },
    title: { type: text },
    description: { type: text },
    doc: { type: text, description: "Its instructions, in Markdown", resolve: ({ name }) => host.doc(name) },
    actions: { type: listOf(actionType) },
  },
});

/** Their names are `own_fields` in names.hpp. */
function ownFields(skills: Skill[]): GraphQLFieldConfigMap<unknown, Calls> {
  return {
    ping: { type: text, resolve: () => "pong" },
    skills: {
      type: listOf(skillType),
      description: "The skills that this token may use",
      resolve: () => skills,
    },
    skill: {
      type: skillType,
      args: { name: { type: text } },
      resolve: (_root, { name }: { name: string }) => skills.find((skill) => skill.name === name),
    },
  };
}

function fieldFor(
  skill: Skill,
  action: Action,
  typeNames: Set<string>,
): GraphQLFieldConfig<unknown, Calls, Values> {
  return {
    description: action.description,
    args: new ArgumentTypes(JSON.parse(action.params), typeNames).argumentsOf(action.field),
    type: new ResultTypes(JSON.parse(action.returns || "{}"), typeNames).resultOf(action.field),
    resolve(_root, values, calls, info) {
      calls.set(info.path.key, {
        skill: skill.name,
        action: action.name,
        params: paramsOf(values, info),
        info,
      });
      return null;
    },
  };
}

export function schemaFor(skills: Skill[]): GraphQLSchema {
  const queries = ownFields(skills);
  const mutations: GraphQLFieldConfigMap<unknown, Calls> = {};
  const typeNames = new Set<string>();
  for (const skill of skills) {
    for (const action of skill.actions) {
      const field = fieldFor(skill, action, typeNames);
      if (action.isQuery) queries[action.field] = field;
      if (action.isMutation) mutations[action.field] = field;
    }
  }
  const hasMutations = Object.keys(mutations).length > 0;
  return new GraphQLSchema({
    query: new GraphQLObjectType({ name: "Query", fields: queries }),
    mutation: hasMutations ? new GraphQLObjectType({ name: "Mutation", fields: mutations }) : null,
    assumeValid: true,
  });
}
