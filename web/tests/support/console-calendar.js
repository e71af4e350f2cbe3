export const entry = (page, name) => page.locator(".entry").filter({ hasText: name }).first();

/** A month's grid has each of the days 7 to 22 only once. */
export const day = (page, number) => page.locator(`[role="cell"][data-date$="-${number}"]`);

/** Whose days are all to come, whatever today is. Returns it as `2027-02`. */
export async function turnToNextMonth(page) {
  const before = await day(page, 15).getAttribute("data-date");
  await page.getByRole("button", { name: "Next" }).click();
  await page.locator(`[data-date="${before}"]`).waitFor({ state: "detached" });
  return (await day(page, 15).getAttribute("data-date")).slice(0, 7);
}

/** Below the entries of a day, and in the middle of an entry. */
async function spotOn(part) {
  await part.waitFor();
  const { x, y, width, height } = await part.boundingBox();
  return { x: x + width / 2, y: y + height - 8, right: x + width - 2 };
}

async function dragBetween({ mouse }, from, to) {
  await mouse.move(from.x, from.y);
  await mouse.down();
  await mouse.move(to.x, to.y, { steps: 5 });
  await mouse.up();
}

export async function drag(part, target) {
  await dragBetween(part.page(), await spotOn(part), await spotOn(target));
}

export async function dragEnd(part, target) {
  // The handle is there only under the pointer.
  await part.hover();
  const { right, y } = await spotOn(part);
  await dragBetween(part.page(), { x: right, y }, await spotOn(target));
}
