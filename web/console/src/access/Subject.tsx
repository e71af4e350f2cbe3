import { attempt } from "../../../client/src/state/storage.ts";
import type { AuditEntry } from "../admin.ts";
import { linkTo } from "../state/place.ts";

const NOUNS = {
  tournaments: "Tournament",
  series: "Series",
  players: "Player",
  segments: "Segment",
} as const;

/** What a call was about: the things in its path, and the name in its body. */
export function Subject({ of: { path, body } }: { of: AuditEntry }) {
  const sent = attempt(() => JSON.parse(body ?? ""));
  const name: unknown = sent?.name ?? sent?.plan?.name;
  const things = [...path.matchAll(/\/(tournaments|series|players|segments)\/([\w-]+)(?=\/|$)/g)];
  return (
    <span class="seats">
      {things.map(([, kind, id]) => {
        const section = kind as keyof typeof NOUNS;
        return (
          <a key={section} href={linkTo(section, id)}>
            {NOUNS[section]} {id}
          </a>
        );
      })}
      {typeof name === "string" && <bdi class="name">{name}</bdi>}
    </span>
  );
}
