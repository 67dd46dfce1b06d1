/** In an action skill, a Markdown file is imported as its text. */
declare module "*.md" {
  const text: string;
  export default text;
}
