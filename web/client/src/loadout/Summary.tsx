import { type Api, TiltyardError } from "@tiltyard/sdk";
import type { Cards } from "@tiltyard/sdk/cards";
import { useState } from "preact/hooks";
import { Crest } from "../art/Crest.tsx";
import { StatList } from "../common/StatList.tsx";
import { MODE } from "../state/mode.ts";
import { notify } from "../state/notice.ts";
import { go, hall } from "../state/route.ts";
import { refusalText } from "../text/items.ts";
import { announce } from "./announce.ts";
import type { Draft } from "./draft.ts";

interface Props {
  api: Api<Cards>;
  draft: Draft;
  /** The server has refused what the draft's rules allow, so those are out of date. */
  onOutdated(): void;
}

/** What the draft comes to, and the button that saves it. */
export function Summary({ api, draft, onOutdated }: Props) {
  const { content } = draft;
  const { champion, refusal } = draft.preview();
  const { name, detail, art, livery } = announce({ content, champion, misfit: null });
  const [saving, setSaving] = useState(false);

  async function save() {
    setSaving(true);
    try {
      await api.saveLoadout(MODE, draft.loadout);
      go(hall.value);
    } catch (error) {
      notify(`Not saved. ${refusalText(error, content)}`);
      setSaving(false);
      if (error instanceof TiltyardError && error.code === "invalid_loadout") onOutdated();
    }
  }

  return (
    <aside class={`pennon summary ${livery}`} aria-label="Your champion">
      <span class="cloth" />
      <Crest art={art} />
      <h2>{name}</h2>
      <p>{refusal ?? detail}</p>
      {champion && <StatList stats={champion.stats} explained />}
      <button type="button" class="button primary" disabled={saving || !champion} onClick={save}>
        Save
      </button>
    </aside>
  );
}
