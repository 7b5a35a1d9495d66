import { execFileSync } from "node:child_process";

/** Imports a module of client/web/src, bundled as the page's own script is. */
export function loadModule(path) {
  const script = execFileSync("esbuild", ["--bundle", "--format=esm", "--target=safari16", `client/web/src/${path}`]);
  return import(`data:text/javascript;base64,${script.toString("base64")}`);
}
