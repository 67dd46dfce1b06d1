// Code for several skills. Import it from "@skills/shared"; each bundle takes only what it uses.

/** Cuts a text to at most `length` characters, so that a long result does not flood an agent's context. */
export function truncate(text: string, length: number): string {
  const characters = [...text];
  return characters.length <= length ? text : `${characters.slice(0, length - 1).join("")}…`;
}
