import { randomUUID } from "node:crypto";
import { Api, signInAsGuest, signInWithPassword } from "@tiltyard/sdk";
import { expect, test } from "vitest";
import { newVisitor } from "./support/arena-page.js";
import { LAPTOP, openProfile } from "./support/browser.js";
import { useRig } from "./support/rig.js";
import { button, heading, link, sessionOf, signIn } from "./support/table.js";

const rig = useRig();

const newLogin = () => ({ email: `${randomUUID()}@example.com`, password: "first password" });
const field = (page, label) => page.getByLabel(label, { exact: true });
const ownName = (page) => page.locator(".bar .name").textContent();

async function signInWithEmail(page, { email, password }) {
  await button(page, "Sign in with email").click();
  await field(page, "Email").fill(email);
  await field(page, "Password").fill(password);
  await button(page, "Sign in").click();
}

async function memberAtAccount() {
  const login = newLogin();
  const { token } = await signInAsGuest(rig.server.url, { nickname: "Ada" });
  await new Api(rig.server.url, token).setPassword(login);
  const page = await (await openProfile(rig, LAPTOP))("/#/account");
  await signInWithEmail(page, login);
  await button(page, "Change password").waitFor();
  return { page, login, otherDevice: new Api(rig.server.url, token) };
}

test("a guest takes a name, arms and a password, and has them in another browser", async () => {
  const { page } = await newVisitor(rig, LAPTOP);
  const login = newLogin();
  await link(page, "Account").click();
  await field(page, "Nickname").fill("<b>Ada</b>");
  await page.getByRole("radio", { name: "fox" }).check();
  await button(page, "Save").click();
  await expect.poll(() => ownName(page)).toBe("<b>Ada</b>");
  await field(page, "Email").fill(login.email);
  await field(page, "Password").fill(login.password);
  await button(page, "Add password").click();
  await button(page, "Change password").waitFor();

  const other = await (await openProfile(rig, LAPTOP))();
  await signInWithEmail(other, { ...login, password: "a wrong password" });
  await other
    .getByRole("alert")
    .getByText(/password/)
    .waitFor();
  await field(other, "Password").fill(login.password);
  await button(other, "Sign in").click();
  expect(await ownName(other)).toBe("<b>Ada</b>");
  expect(await other.locator(".bar .avatar").getAttribute("class")).toContain("livery-tenne");
  await heading(page, "Signed in elsewhere").waitFor();
});

test("a change of password ends other sign-ins, and this one outlasts it and a reload", async () => {
  const { page, login, otherDevice } = await memberAtAccount();
  await field(page, "Current password").fill(login.password);
  await field(page, "New password").fill("second password");
  await button(page, "Change password").click();
  await page.getByText("Your password is changed.").waitFor();
  await expect(otherDevice.me()).rejects.toMatchObject({ code: "invalid_token" });
  await signInWithPassword(rig.server.url, { ...login, password: "second password" });

  await link(page, "Lobby").click();
  await button(page, "Start a party").click();
  await button(page, "Leave party").waitFor();
  await page.reload();
  expect(await ownName(page)).toBe("Ada");
});

test("signing out here leaves other devices be, and signing out everywhere does not", async () => {
  const { page, login, otherDevice } = await memberAtAccount();
  await button(page, "Sign out").click();
  await button(page, "Enter").waitFor();
  expect(await page.getByText("Continue as").count()).toBe(0);
  expect((await otherDevice.me()).nickname).toBe("Ada");

  await signInWithEmail(page, login);
  await link(page, "Account").click();
  await button(page, "Sign out everywhere").click();
  await button(page, "This one too").click();
  await button(page, "Enter").waitFor();
  await page.reload();
  await button(page, "Enter").waitFor();
  expect(await page.getByText("Continue as").count()).toBe(0);
  await expect(otherDevice.me()).rejects.toMatchObject({ code: "invalid_token" });
});

test("a guest is warned before signing out, and switching players keeps them", async () => {
  const { page } = await newVisitor(rig, LAPTOP);
  await link(page, "Account").click();
  await button(page, "Sign out").click();
  await page.getByRole("dialog", { name: "Sign out for good?" }).waitFor();
  await button(page, "Stay").click();
  await button(page, "Switch player").click();
  await button(page, "Continue as Ada").click();
  expect(await ownName(page)).toBe("Ada");
});

test("signing out reaches a window that had been replaced, so a reload cannot undo it", async () => {
  const { page: replaced, openTab } = await newVisitor(rig, LAPTOP);
  await button(replaced, "Start a party").click();
  await button(replaced, "Leave party").waitFor();
  const page = await openTab("/#/account");
  await button(page, "Continue as Ada").click();
  await heading(replaced, "Signed in elsewhere").waitFor();
  await button(page, "Sign out").click();
  await button(page, "Yes, sign out").click();
  await button(replaced, "Enter").waitFor();
  expect(await sessionOf(replaced)).toBeNull();
});

test("a reset link lets a guest back in, once, and signs out their old browser", async () => {
  const { page: old, player } = await newVisitor(rig, LAPTOP);
  const { hash } = new URL(
    (await rig.server.admin("POST", `players/${player.id}/reset-link`)).link,
  );
  const page = await (await openProfile(rig, LAPTOP))(`/${hash}`);
  async function reset() {
    await field(page, "New password").fill("a new password");
    await page.getByLabel("Email").fill(newLogin().email);
    await button(page, "Set password").click();
  }
  await reset();
  expect(await ownName(page)).toBe("Ada");

  await heading(old, "Signed out").waitFor();
  await button(old, "Sign in again").click();
  await button(old, "Enter").waitFor();
  expect(await old.getByText("Continue as").count()).toBe(0);

  await page.goto(new URL(hash, page.url()).href);
  await reset();
  expect(await page.getByRole("alert").textContent()).toMatch(/link|code/);
});

test("a banned player is told why, and is let back in when the ban is lifted", async () => {
  const { page, player } = await newVisitor(rig, LAPTOP);
  await rig.server.admin("PUT", `players/${player.id}/ban`, { reason: "<i>foul play</i>" });
  await heading(page, "Banned").waitFor();
  expect(await page.getByRole("alert").textContent()).toContain("<i>foul play</i>");
  await page.reload();
  await heading(page, "Banned").waitFor();

  await rig.server.admin("DELETE", `players/${player.id}/ban`);
  await button(page, "Try again").click();
  expect(await ownName(page)).toBe("Ada");
});

test("opening the page refreshes the token of every guest that the browser knows", async () => {
  const { page, openTab, player } = await newVisitor(rig, LAPTOP);
  const other = await signIn(await openTab(), "Brom");
  const ids = [player.id, (await sessionOf(other)).player.id];
  const expiries = () =>
    page.evaluate(
      (ids) =>
        ids.map((id) =>
          Date.parse(JSON.parse(localStorage.getItem(`tiltyard.guest.${id}`)).expiresAt),
        ),
      ids,
    );
  const before = Math.max(...(await expiries()));

  await Promise.all([other.close(), page.goto("about:blank")]);
  await rig.server.restart({ TILTYARD_AUTH__TOKEN_SECONDS: String(90 * 86_400) });
  await page.goBack();
  await expect
    .poll(async () => Math.min(...(await expiries())) - before)
    .toBeGreaterThan(59 * 86_400_000);
});
