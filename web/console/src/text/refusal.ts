import { TiltyardError } from "@tiltyard/sdk";
import { sentence } from "../../../client/src/text/words.ts";
import type { Role } from "../admin.ts";
import { ROLES } from "./names.ts";

/** What the forms call the fields that the server's messages mention. */
const WORDS: Record<string, string> = {
  startsAt: "the start",
  endsAt: "the end",
  maxPercent: "a rule's most %",
};

/** `groups[0].realPlayers` is "real players", and `bots.targets[1]` is "one of the targets". */
function inWords(field: string): string {
  const [, name = field, index] = field.match(/([^.[]+)(\[\d+\])?$/) ?? [];
  const words = WORDS[name] ?? name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  return index ? `one of the ${words}` : words;
}

function roleInWords(quoted: string, role: string): string {
  return ROLES[role as Role] ?? quoted;
}

/** The two kinds of fault that the server puts in a programmer's terms. */
function plainMessage({ message, field }: TiltyardError): string {
  if (field && /^the body: .* invalid (type|value)/.test(message)) {
    return `\`${field}\` is empty or out of range`;
  }
  return message.replace(/may have \d+ bytes,.* and no NUL$/, "is too long");
}

/**
 * The server names a field by its path in the API, which means nothing to a manager. Shown
 * `atField`, the message needs no name at all.
 */
export function refusalText(error: unknown, atField = false): string {
  if (!(error instanceof TiltyardError)) return sentence(error);
  // Each line begins with the file's name.
  if (error.code === "invalid_content") return error.message;
  if (error.code === "forbidden") return sentence(error).replace(/`(\w+)`/g, roleInWords);
  if (error.code !== "malformed") return sentence(error);
  const plain = plainMessage(error);
  const message = atField ? plain.replace(`\`${error.field}\` `, "") : plain;
  return sentence(message.replace(/`([a-z][\w.[\]]*)`/g, (_, field) => inWords(field)));
}
