declare module "core-js-pure/*" {
  const polyfill: unknown;
  export default polyfill;
}
