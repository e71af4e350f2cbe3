declare module "virtual:icons/*" {
  /** SVG path data on a 512 by 512 grid, by icon name. */
  const outlines: ReadonlyMap<string, string>;
  export default outlines;
}
