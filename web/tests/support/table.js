export const button = (page, name) => page.getByRole("button", { name, exact: true });

export const link = (page, name) => page.getByRole("link", { name, exact: true });

export const heading = (page, name) => page.getByRole("heading", { name, exact: true });

export async function signIn(page, nickname) {
  await page.getByPlaceholder("Nickname").fill(nickname);
  await button(page, "Enter").click();
  await button(page, "Find a duel").waitFor();
  return page;
}

/** The session of the guest who is playing in this tab. */
export function sessionOf(page) {
  return page.evaluate(() => JSON.parse(sessionStorage.getItem("tiltyard.tab")));
}

/** Takes pages from the lobby to the first turn. */
export async function startDuel(pages) {
  for (const page of pages) await button(page, "Find a duel").click();
  for (const page of pages) await button(page, "Keep hand").click();
  for (const page of pages) await button(page, "End turn").waitFor();
}

/** What the page shows of the fight. */
export function look(page) {
  return page.evaluate(() => {
    const labels = (selector) =>
      [...document.querySelectorAll(selector)].map((node) => node.ariaLabel);
    return {
      seq: Number(document.querySelector(".table").dataset.seq),
      myTurn: document.querySelector('.turn[data-own="true"]') !== null,
      own: labels(".banner.own [role=img]"),
      foe: labels(".banner.foe [role=img]"),
      hand: labels(".hand .card"),
      playable: document.querySelectorAll('.hand [data-playable="true"]').length,
    };
  });
}

export function reach(page, seq) {
  return page.locator(`.table[data-seq="${seq}"]`).waitFor({ state: "attached" });
}

/** Whoever has the turn plays a card, or else ends it. Returns false once the duel is over. */
export async function playOneMove(pages) {
  const sights = await Promise.all(pages.map(look));
  const mover = sights.findIndex(({ myTurn }) => myTurn);
  if (mover === -1) return false;
  const { seq, playable, own, foe } = sights[mover];
  if ([...own, ...foe].some((label) => label.startsWith("Health 0 "))) return false;
  const target = playable ? '.hand [data-playable="true"]' : ".end-turn";
  await pages[mover].locator(target).last().press("Enter");
  await Promise.all(pages.map((page) => reach(page, seq + 1)));
  return true;
}

export async function concede(page) {
  await button(page, "Concede").click();
  await button(page, "Yes, concede").click();
}

/** Waits for the server's word. */
export function verdict(page) {
  return page.locator("dialog.result h2").filter({ hasNotText: "Sending" }).textContent();
}

/** Whatever reaches past the window's sides, where it would scroll or be cut off. */
export function overflowing(page) {
  const { width } = page.viewportSize();
  return page.evaluate((limit) => {
    const parts = document.querySelectorAll(
      "a, button, input, select, .card, .name, .panel, .mana, .tag",
    );
    const outside = [...parts].filter((part) => {
      const { left, right } = part.getBoundingClientRect();
      return left < -1 || right > limit + 1;
    });
    if (document.documentElement.scrollWidth > limit) outside.push(document.documentElement);
    return outside.map((part) => `${part.tagName}.${part.className}`);
  }, width);
}
