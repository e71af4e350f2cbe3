import { type Api, TiltyardError } from "@tiltyard/sdk";
import type { Cards, Content, Fighter } from "@tiltyard/sdk/cards";

export const MODE = "cards";

export type Champion = Extract<Fighter, { type: "Player" }>;

/** What a new fight would be played with. */
export interface Offer {
  version: string;
  content: Content;
  /** An admin has closed the game to new fights. */
  closed: boolean;
  /** Null if the player has saved no loadout, or one that no longer fits the content. */
  champion: Champion | null;
  /** Why the saved loadout no longer fits. */
  misfit: TiltyardError | null;
}

export async function loadRules(api: Api<Cards>): Promise<Omit<Offer, "champion" | "misfit">> {
  const mode = (await api.modes()).find(({ mode }) => mode === MODE);
  if (!mode) throw new Error("this server does not host the card game");
  return { version: mode.version, closed: mode.closed, content: await api.content(mode.content) };
}

export async function loadOffer(api: Api<Cards>): Promise<Offer> {
  const [rules, saved] = await Promise.all([loadRules(api), loadChampion(api)]);
  return { ...rules, ...saved };
}

async function loadChampion(api: Api<Cards>): Promise<Pick<Offer, "champion" | "misfit">> {
  try {
    const fighter = (await api.loadout(MODE))?.fighter;
    return { champion: fighter?.type === "Player" ? fighter : null, misfit: null };
  } catch (error) {
    if (!(error instanceof TiltyardError) || error.code !== "invalid_loadout") throw error;
    return { champion: null, misfit: error };
  }
}
