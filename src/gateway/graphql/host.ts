// What graphql_planner.cpp provides. It speaks of the catalogue of the request that is being planned.

export interface Action {
  name: string;
  field: string;
  description: string;
  isQuery: boolean;
  isMutation: boolean;
  /** JSON Schemas, as text. `returns` is empty if the action does not say. */
  params: string;
  returns: string;
}

export interface Skill {
  name: string;
  title: string;
  description: string;
  actions: Action[];
}

declare global {
  const host: {
    skills(): Skill[];
    doc(skill: string): string;
    reportClash(message: string): void;
  };
}
