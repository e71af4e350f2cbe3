import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { STAMP, sourceHash, WEB } from "./stamp.ts";

const path = join(WEB, "dist", STAMP);
if (!existsSync(path) || readFileSync(path, "utf8").trim() !== sourceHash().trim()) {
  console.error("web/dist is stale: run `npm run build` in web/ and commit the result.");
  process.exitCode = 1;
}
