import type { Content } from "@tiltyard/sdk/cards";
import { Credits } from "./Credits.tsx";
import { Dialog } from "./Dialog.tsx";

interface Props {
  rules: { content: Content; version: string };
  onClose(): void;
}

export function HowToPlay({ rules: { content, version }, onClose }: Props) {
  const { max_crystals, hand_limit } = content.rules;
  return (
    <Dialog label="How to play" onClose={onClose}>
      <h2>How to play</h2>
      <ol class="rules">
        <li>
          <b>Fell every foe</b> by bringing their health to 0. Armour takes damage first, unless the
          damage is piercing. If you fall, any allies fight on.
        </li>
        <li>
          <b>Each turn</b> you draw a card and gain a mana crystal, up to {max_crystals}. Your mana
          refills.
          {version !== "1" && " From the second half of round 5 on, everyone draws two."}
        </li>
        <li>
          <b>Spend mana</b> on cards, and once a turn on your class power. A green glow means you
          can play a card, and a gold one that its bonus applies too.
        </li>
        <li>
          <b>The medallions</b> on your banner are your class power, your race’s ability (once a
          fight), your active item and your consumables.
        </li>
        <li>
          <b>Lasting effects</b> show as badges. Select a badge or a crest to read about it.
        </li>
        <li>
          <b>Don’t dawdle.</b> A duel’s turn ends when its clock runs out, a hand holds {hand_limit}{" "}
          cards, and each draw from an empty deck hurts more than the last.
        </li>
      </ol>
      <p class="muted">
        If you lose your connection or close the page, come back and the fight carries on. Stay away
        from a duel too long and a bot plays for you until you return.
      </p>
      <Credits />
    </Dialog>
  );
}
