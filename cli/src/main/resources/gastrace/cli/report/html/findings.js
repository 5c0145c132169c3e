/** The list of findings: one stop for Tab, with the arrow keys moving inside it. */
class FindingList {
  /** @type {?Finding} */
  current = null;

  /** @param {(choice: Choice) => void} choose */
  constructor(choose) {
    this.entries = outcome.findings.map((finding) => {
      const choice = { finding, occurrence: finding.occurrences[finding.worst] };
      const item = FindingList.item(choice);
      item.addEventListener("click", () => choose(choice));
      const words = [item.textContent, finding.subject, finding.cause, choice.occurrence.ability]
        .join(" ")
        .toLowerCase();
      return { finding, item, words };
    });
    this.empty = element("p", "faint", this.entries.length ? "No finding matches." : "No findings.");
    fill(byId("findings"), [...this.entries.map((entry) => entry.item), this.empty]);
    byId("findings").addEventListener("keydown", (event) => {
      if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
      event.preventDefault();
      this.step(event.key === "ArrowDown" ? 1 : -1)?.focus();
    });
    const filter = /** @type {HTMLInputElement} */ (byId("filter"));
    filter.hidden = this.entries.length < 6;
    filter.addEventListener("input", () => {
      const wanted = filter.value.toLowerCase().split(" ");
      this.entries.forEach(
        ({ item, words }) => (item.hidden = !wanted.every((word) => words.includes(word))),
      );
      this.refresh();
    });
    this.refresh();
  }

  /** @param {Choice} choice */
  static item({ finding, occurrence }) {
    const count = finding.occurrences.length;
    const when =
      count > 1 ? `${count} times` : occurrence.time === null ? "" : `${occurrence.time.toFixed(1)} s`;
    const title = element(
      "span",
      "title",
      element("span", "toned", toneOf(occurrence)),
      element("strong", "", finding.rule),
      element("span", "faint", when),
    );
    return element("button", toneOf(occurrence), title, occurrence.message);
  }

  get shown() {
    return this.entries.filter((entry) => !entry.item.hidden);
  }

  /** Chooses the next or the previous finding. @param {number} direction */
  step(direction) {
    const { shown } = this;
    const item = shown[shown.findIndex((entry) => entry.finding === this.current) + direction]?.item;
    item?.click();
    return item;
  }

  /** @param {?Finding} finding */
  mark(finding) {
    this.current = finding;
    this.refresh();
    this.entries.find((entry) => entry.finding === finding)?.item.scrollIntoView({ block: "nearest" });
  }

  refresh() {
    const { shown } = this;
    const stop = shown.find((entry) => entry.finding === this.current) ?? shown[0];
    for (const entry of this.entries) {
      entry.item.setAttribute("aria-current", String(entry.finding === this.current));
      entry.item.tabIndex = entry === stop ? 0 : -1;
    }
    this.empty.hidden = shown.length > 0;
  }
}
