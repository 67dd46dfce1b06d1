import { UserInputError, writeResult } from "hone/runtime";

export function hello(name: string): void {
  if (name === "") throw new UserInputError("--name must not be empty");
  writeResult({ ok: true, greeting: `Hello, ${name}!` });
}
