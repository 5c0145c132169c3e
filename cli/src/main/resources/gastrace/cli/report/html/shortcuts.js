// The keyboard and the toolbar's buttons.

/** @param {Page} page */
function followShortcuts(page) {
  const { view } = page.timeline;
  /** @type {Map<string, () => void>} */
  const shortcuts = new Map([
    ["ArrowLeft", () => view.pan(-0.15)],
    ["ArrowRight", () => view.pan(0.15)],
    ["+", () => view.zoom(0.5)],
    ["=", () => view.zoom(0.5)],
    ["-", () => view.zoom(2)],
    ["0", () => view.showAll()],
    [",", () => page.stepKey(-1)],
    [".", () => page.stepKey(1)],
    ["j", () => void page.findings.step(1)],
    ["k", () => void page.findings.step(-1)],
    ["Escape", () => page.clear()],
  ]);
  addEventListener("keydown", (event) => {
    const act = shortcuts.get(event.key);
    const taken =
      event.target instanceof HTMLInputElement ||
      (event.target instanceof HTMLSelectElement && event.key.startsWith("Arrow"));
    if (!act || taken || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    act();
  });
  byId("zoom-in").addEventListener("click", () => view.zoom(0.5));
  byId("zoom-out").addEventListener("click", () => view.zoom(2));
  byId("zoom-all").addEventListener("click", () => view.showAll());
  const input = /** @type {HTMLInputElement} */ (byId("key"));
  input.addEventListener("input", () => input.setCustomValidity(""));
  input.addEventListener("focus", () => input.select());
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    const found = page.findKey(input.value.trim());
    input.setCustomValidity(found ? "" : "These lanes have no such key.");
    if (found) byId("rows").focus({ preventScroll: true });
    else input.reportValidity();
  });
}
