import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { followHints, newGuest, openArena, takeWinnableTicket } from "./support/arena.js";
import { newVisitor } from "./support/arena-page.js";
import { LAPTOP, openProfile } from "./support/browser.js";
import { useRig } from "./support/rig.js";
import { button, look, reach } from "./support/table.js";

const rig = useRig();

const stranger = async (address) => (await openProfile(rig, LAPTOP))(address);

test("a shared link opens with no account, and can be scrubbed, played and saved", async () => {
  const owner = await newVisitor(rig, LAPTOP);
  await takeWinnableTicket(owner);
  const fight = followHints(await openArena(owner).start());
  await fight.answer;
  await owner.page.reload();
  await owner.page.locator(".recent li a").first().click();
  await button(owner.page, "Share").click();
  await button(owner.page, "Copy").click();
  await owner.page.getByText("Copied.").waitFor();

  const page = await stranger(await owner.page.getByLabel("Link").inputValue());
  const { steps } = fight.state;
  async function expectStep(seq) {
    await reach(page, seq);
    const { heroes, hand } = steps[seq - 1].view;
    const { own, foe, hand: shown } = await look(page);
    expect([own[0], foe[0]]).toEqual(
      heroes.map((hero) => `Health ${hero.health} of ${hero.maxHealth}`),
    );
    expect(shown.map((label) => label.split(/, \d+ mana/)[0])).toEqual(
      hand.map((card) => fight.content.cards[card].name),
    );
  }

  const middle = Math.floor(steps.length / 2);
  await page.getByRole("slider").fill(String(middle));
  await expectStep(middle);
  await page.keyboard.press("ArrowLeft");
  await expectStep(middle - 1);
  await button(page, "Step forward").click();
  await expectStep(middle);
  expect(await page.getByRole("log").textContent()).not.toContain("falls.");
  await page.keyboard.press("End");
  await expectStep(steps.length);
  expect(await page.getByRole("log").textContent()).toContain("falls.");
  expect(await page.locator(".seat-choice b").textContent()).toBe("Victory");

  await page.getByLabel("Watch as").selectOption("1");
  await page.locator(".seat-choice").getByText("Defeat").waitFor();
  expect((await look(page)).hand).toHaveLength(steps.at(-1).view.handSizes[1]);

  await page.getByRole("slider").press(" ");
  await expect
    .poll(async () => (await look(page)).seq)
    .toSatisfy((seq) => seq > 2 && seq < steps.length);
  await button(page, "Pause").click();
  await button(page, "Play").waitFor();

  const download = page.waitForEvent("download");
  await button(page, "Download").click();
  const saved = JSON.parse(readFileSync(await (await download).path(), "utf8"));
  expect(saved).toEqual(await owner.api.replay(fight.id));
});

test("a link to a live, unknown or garbled match says so", async () => {
  const { match } = await (await newGuest(rig.server)).api.ticket();
  const unknown = "00000000-0000-7000-8000-000000000000";
  const titles = [];
  for (const id of [match, unknown, "not-an-id"]) {
    const page = await stranger(`/#/replay/${id}`);
    titles.push(await page.getByRole("alert").getByRole("heading").textContent());
  }
  expect(titles).toEqual(["Still being fought", "No such replay", "No such replay"]);
});
