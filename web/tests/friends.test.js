import { expect, test } from "vitest";
import { newVisitor } from "./support/arena-page.js";
import { LAPTOP, openProfile, PHONE } from "./support/browser.js";
import { useRig } from "./support/rig.js";
import { button, concede, heading, overflowing, startDuel, verdict } from "./support/table.js";

const rig = useRig();

const LONG_NAME = "W".repeat(24);

const members = (page) => page.locator(".fellowship li .name").allTextContents();

async function followAsNewcomer(address, nickname) {
  const page = await (await openProfile(rig, PHONE))(address);
  await page.getByPlaceholder("Nickname").fill(nickname);
  await button(page, "Enter").click();
  return page;
}

test("an invite link takes a newcomer to a private duel, and outlasts the host's reload", async () => {
  const { page: host } = await newVisitor(rig, LAPTOP, LONG_NAME);
  await button(host, "Invite a friend").click();
  const address = await host.getByLabel("Link", { exact: true }).inputValue();
  await host.reload();
  await host.getByText("Free seat").waitFor();

  const friend = await followAsNewcomer(address, "Brom");
  await friend.getByText(`${LONG_NAME} invites you`).waitFor();
  expect(await overflowing(friend)).toEqual([]);
  await button(friend, "Accept").click();
  await host.locator(".table").waitFor();
  expect(await host.locator(".bar .tag").allTextContents()).toEqual(["unrated", "private"]);
  await concede(friend);
  expect(await verdict(host)).toBe("Victory");
  expect(await host.locator(".spoils").count()).toBe(0);

  await friend.goto(address);
  await heading(friend, "No such invite").waitFor();
});

test("a room can be left for the lobby, or filled with a bot", async () => {
  const { page } = await newVisitor(rig, PHONE, LONG_NAME);
  await button(page, "Invite a friend").click();
  await page.getByText("Free seat").waitFor();
  expect(await overflowing(page)).toEqual([]);
  await button(page, "Cancel").click();
  await button(page, "Invite a friend").click();
  await button(page, "Play a bot instead").click();
  await page.locator(".table").waitFor();
  expect(await page.locator(".bar .tag").allTextContents()).toContain("bot match");
});

test("a result shows the rating's change, and a rematch can be declined or accepted", async () => {
  const [ada, brom] = [
    await newVisitor(rig, LAPTOP, LONG_NAME),
    await newVisitor(rig, PHONE, "Brom"),
  ];
  await startDuel([ada.page, brom.page]);
  await concede(brom.page);
  expect(await ada.page.locator(".spoils dd").textContent()).toBe("1662 +162");
  expect(await brom.page.locator(".spoils dd").textContent()).toBe("1338 −162");

  await button(ada.page, "Rematch").click();
  await brom.page.getByRole("dialog").getByText(`${LONG_NAME} wants a rematch`).waitFor();
  expect(await overflowing(brom.page)).toEqual([]);
  await button(brom.page, "Decline").click();
  await ada.page.getByRole("dialog").getByText("Brom declined a rematch").waitFor();

  await button(brom.page, "Lobby").click();
  await button(ada.page, "Rematch").click();
  await button(brom.page, "Accept").click();
  for (const { page } of [ada, brom]) await page.locator('.table[data-seq="0"]').waitFor();
});

test("a party outlasts a reload and a restart, cannot queue for a duel, and duels itself", async () => {
  const { page: ada } = await newVisitor(rig, LAPTOP);
  await button(ada, "Start a party").click();
  await button(ada, "Share link").click();
  const address = await ada.getByLabel("Link", { exact: true }).inputValue();
  await button(ada, "Close").click();
  const brom = await followAsNewcomer(address, LONG_NAME);
  async function expectWhole() {
    for (const page of [ada, brom]) {
      await expect.poll(async () => (await members(page)).toSorted()).toEqual(["Ada", LONG_NAME]);
    }
  }
  await expectWhole();
  await ada.getByText("a party cannot queue").waitFor();
  expect(await button(ada, "Find a duel").count()).toBe(0);

  await rig.server.stop("SIGKILL");
  for (const page of [ada, brom]) await page.locator(".notice-offline").waitFor();
  await rig.server.start();
  for (const page of [ada, brom])
    await page.locator(".notice-offline").waitFor({ state: "detached" });
  await brom.reload();
  await button(ada, "Private duel").click();
  await button(brom, "Join duel").waitFor();
  expect(await overflowing(brom)).toEqual([]);
  await button(brom, "Join duel").click();
  await concede(brom);
  for (const page of [ada, brom]) await button(page, "Lobby").click();
  await expectWhole();

  await button(brom, "Leave party").click();
  await button(ada, "Find a duel").waitFor();
  await brom.getByLabel("Party code or link").fill("0000-0000");
  await button(brom, "Join").click();
  await brom
    .getByRole("alert")
    .getByText(/party|code/)
    .waitFor();
  await brom.getByLabel("Party code or link").fill(await ada.locator(".code").textContent());
  await button(brom, "Join").click();
  await expectWhole();
});
