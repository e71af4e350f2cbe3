import type { Content } from "@tiltyard/sdk/cards";
import { Credits } from "./Credits.tsx";
import { Dialog } from "./Dialog.tsx";

export function HowToPlay({ content, onClose }: { content: Content; onClose(): void }) {
  const { max_crystals, hand_limit } = content.rules;
  return (
    <Dialog label="How to play" onClose={onClose}>
      <h2>How to play</h2>
      <ol class="rules">
        <li>
          <b>Unhorse your foe</b> by bringing their health to 0. Armour takes damage first, unless
          the damage is piercing.
        </li>
        <li>
          <b>Each turn</b> you draw a card and gain a mana crystal, up to {max_crystals}. Your mana
          refills.
        </li>
        <li>
          <b>Spend mana</b> on cards, and once a turn on your class power. A green glow means you
          can play a card, and a gold one that its bonus applies too.
        </li>
        <li>
          <b>Lasting effects</b> show as badges under a name. Select one to read what it does.
        </li>
        <li>
          <b>Don’t dawdle.</b> A turn ends when its clock runs out, a hand holds {hand_limit} cards,
          and each draw from an empty deck hurts more than the last.
        </li>
      </ol>
      <p class="muted">
        If you lose your connection or close the page, come back and the duel carries on. Stay away
        too long and a bot plays for you until you return.
      </p>
      <Credits />
    </Dialog>
  );
}
