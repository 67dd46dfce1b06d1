declare module "hone:skill" {
  const definition: unknown;
  export default definition;
}
