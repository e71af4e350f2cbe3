// The server's `malformed` does not say what it answers, so typed names are checked before they go.

import { TiltyardError } from "./error.ts";
import type { MatchId } from "./generated/protocol.ts";

const CODE = /^[0-9A-HJKMNP-TV-Z]{8}$/;
const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;

/** The code of a party or an invite, as the server spells it. */
export function parseCode(typed: string): string {
  const code = typed.toUpperCase().replace(/[\s-]/g, "").replace(/O/g, "0").replace(/[IL]/g, "1");
  if (!CODE.test(code)) throw new TiltyardError("unknown_code", "a code has 8 letters and digits");
  return code;
}

export function parseMatchId(typed: string): MatchId {
  const id = typed.toLowerCase();
  if (!UUID.test(id)) throw new TiltyardError("malformed", "that is not the id of a match");
  return id;
}
