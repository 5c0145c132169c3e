/** The list of findings: one stop for Tab, with the arrow keys moving inside it. */
class FindingList {
  /** @type {?Finding} */
  current = null;
  /** @type {{finding: Finding, item: HTMLElement}[]} */
  entries = [];

  /** @param {(choice: Choice) => void} choose */
  constructor(choose) {
    this.choose = choose;
    byId("findings").addEventListener("keydown", (event) => {
      if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
      event.preventDefault();
      this.step(event.key === "ArrowDown" ? 1 : -1)?.focus();
    });
  }

  /** @param {Filter} filter */
  show(filter) {
    this.entries = filter.headlines().map((choice) => {
      const item = FindingList.item(choice.finding, choice.occurrence, filter);
      item.addEventListener("click", () => this.choose(choice));
      return { finding: choice.finding, item };
    });
    const all = outcome.findings.length;
    const none = element("p", "faint", all ? "No finding passes the filters." : "No findings.");
    fill(byId("findings"), this.entries.length ? this.entries.map((entry) => entry.item) : [none]);
    byId("shown").textContent = `${this.entries.length} of ${all}`;
    byId("filtered").hidden = [...filter.admitted].every(
      ([finding, left]) => left.length === finding.occurrences.length,
    );
    this.mark(this.current);
  }

  /** @param {Finding} finding @param {Occurrence} occurrence @param {Filter} filter */
  static item(finding, occurrence, filter) {
    const count = filter.occurrencesOf(finding).length;
    const when =
      count > 1 ? `${count} times` : occurrence.time === null ? "" : `${occurrence.time.toFixed(1)} s`;
    const title = element(
      "span",
      "title",
      element("span", "toned", toneOf(occurrence)),
      element("strong", "", finding.rule),
      element("span", "faint", when),
    );
    const alike = filter.occurrencesOf(finding).every((other) => other.message === occurrence.message);
    return element("button", toneOf(occurrence), title, (alike ? "" : "For example: ") + occurrence.message);
  }

  /** Chooses the next or the previous finding. @param {number} direction */
  step(direction) {
    const { entries } = this;
    const item = entries[entries.findIndex((entry) => entry.finding === this.current) + direction]?.item;
    item?.click();
    return item;
  }

  /** @param {?Finding} finding */
  mark(finding) {
    this.current = finding;
    const marked = this.entries.find((entry) => entry.finding === finding);
    for (const entry of this.entries) {
      entry.item.setAttribute("aria-current", String(entry === marked));
      entry.item.tabIndex = entry === (marked ?? this.entries[0]) ? 0 : -1;
    }
    if (marked) scrollWithin(byId("findings"), marked.item, marked.item);
  }
}
