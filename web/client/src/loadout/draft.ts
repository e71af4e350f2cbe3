import { signal } from "@preact/signals";
import type { Belongings, Rules } from "@tiltyard/sdk";
import type { Cards, Content, Loadout } from "@tiltyard/sdk/cards";
import { at } from "../content/lookup.ts";
import type { Champion, Offer } from "../state/mode.ts";
import { refusalText } from "../text/items.ts";

/** A loadout in the making. The engine says what it comes to, and what may be added to it. */
export class Draft {
  readonly content: Content;
  readonly #loadout;
  readonly #rules: Rules<Cards>;

  constructor(
    rules: Rules<Cards>,
    { content, champion }: Offer,
    readonly belongings: Belongings,
  ) {
    this.#rules = rules;
    this.content = content;
    this.#loadout = signal<Loadout>(
      champion?.loadout ?? {
        spec: at(at(content.classes, 0).specs, 0).id,
        race: at(content.races, 0).id,
        equipment: [],
        consumables: [],
      },
    );
  }

  get loadout(): Loadout {
    return this.#loadout.value;
  }

  /** The fighter that these changes would give, or else why they cannot be made. */
  preview(changes: Partial<Loadout> = {}): { champion: Champion | null; refusal: string | null } {
    try {
      const fighter = this.#rules.fighter({ ...this.loadout, ...changes }, this.belongings);
      return { champion: fighter.type === "Player" ? fighter : null, refusal: null };
    } catch (error) {
      return { champion: null, refusal: refusalText(error, this.content) };
    }
  }

  change(changes: Partial<Loadout>): void {
    this.#loadout.value = { ...this.loadout, ...changes };
  }
}
