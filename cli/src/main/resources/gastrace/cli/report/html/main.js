/** Keeps the list, the toolbar, the timeline and the details on the same thing. */
class Page {
  /** The widest view in which single keys can be made out. */
  static READABLE_SECONDS = 20;

  /** @type {Menu<Match>} */
  matches = new Menu("match", () => this.openMatch());
  /** @type {Menu<number[]>} */
  clients = new Menu("client", () => this.openClients());
  /** @type {Menu<Subject>} */
  subjects = new Menu("actor", () => this.lay());
  findings = new FindingList((choice) => this.chooseFinding(choice));
  timeline = new Timeline(({ choice, key }) =>
    choice ? this.chooseFinding(choice) : key && this.chooseKey(key),
  );

  get match() {
    return this.matches.value;
  }

  /** @param {Match[]} matches */
  start(matches) {
    this.matches.offer(
      matches,
      (match) => `${match.session}: ${match.streams.map((stream) => stream.name).join(", ")}`,
    );
    this.openMatch();
    this.listen();
    this.findings.step(1);
  }

  openMatch() {
    const clients = clientsOf(this.match);
    const groups = [...clients.map((client) => [client]), ...(clients.length > 1 ? [clients] : [])];
    this.clients.offer(groups, (group) =>
      group.length > 1 ? "everyone" : (this.match.streams[group[0]]?.name ?? Lanes.ABSENT),
    );
    this.timeline.open(this.match);
    this.openClients();
  }

  openClients() {
    const clients = this.clients.value;
    /** @param {Subject} subject */
    const name = ({ label, client }) =>
      (label ?? "any actor") +
      (clients.length > 1 ? ` on ${this.match.streams[client]?.name ?? "the server"}` : "");
    this.subjects.offer(
      clients.flatMap((client) => subjectsOf(this.match, client)),
      name,
      1,
    );
    this.lay();
    this.clear();
  }

  lay() {
    this.timeline.lay(this.match, this.clients.value, this.subjects.value);
  }

  clear() {
    this.findings.mark(null);
    this.timeline.highlight({ key: null, client: undefined, points: [] });
    showEvidence(null, () => {}, this.timeline.view);
    showHistory(this.match, null, () => {});
  }

  /** @param {Match} match @param {number} client */
  reveal(match, client) {
    if (match !== this.match) {
      this.matches.choose((other) => other === match);
      this.openMatch();
    }
    if (!this.clients.value.includes(client)) {
      this.clients.choose((group) => group.includes(client));
      this.openClients();
    }
  }

  /** @param {Choice} choice */
  chooseFinding(choice) {
    const { finding, occurrence } = choice;
    const client = clientOf(occurrence);
    const key = keyOf(occurrence);
    this.reveal(outcome.matches[occurrence.match], client);
    this.subjects.choose((subject) => subject.client === client);
    this.subjects.choose((subject) => subject.client === client && hasActor(subject, occurrence.actor));
    this.lay();
    this.findings.mark(finding);
    this.timeline.highlight({ key, client: this.match.streams[client], points: occurrence.evidence });
    this.timeline.bringForward(finding.subject);
    this.frame(occurrence);
    showEvidence(choice, (next) => this.chooseFinding(next), this.timeline.view);
    showHistory(this.match, key, (relative) => this.goToKey(relative));
  }

  /**
   * Evidence may be minutes old, and taking that in would leave the rest too small to see.
   * @param {Occurrence} occurrence
   */
  frame(occurrence) {
    const key = keyOf(occurrence);
    const centre = timeOf(occurrence);
    if (centre === null) return;
    const near = [
      centre,
      ...occurrence.evidence.map((step) => step.time ?? centre),
      ...(key ? [key.at, endOf(key)] : []),
    ].filter((time) => Math.abs(time - centre) <= Page.READABLE_SECONDS / 2);
    this.timeline.view.frame(Math.min(...near), Math.max(...near));
  }

  /** @param {Key} key */
  chooseKey(key) {
    this.timeline.highlight({ ...this.timeline.focus, key });
    showHistory(this.match, key, (relative) => this.goToKey(relative));
  }

  /** Keeps the zoom if the key can be made out at it. @param {Key} key */
  goToKey(key) {
    this.reveal(this.match, key.client);
    this.chooseKey(key);
    this.timeline.scrollTo(this.match.streams[key.client]);
    const { view } = this.timeline;
    if (view.span > Page.READABLE_SECONDS) view.frame(key.at - 1, endOf(key) + 1);
    else if (key.at < view.from || endOf(key) > view.to) view.centre(key.at);
  }

  /** From the chosen key if it is on screen, else from the middle. @param {number} direction */
  stepKey(direction) {
    const { keys, focus, view } = this.timeline;
    const current =
      focus.key && focus.key.at >= view.from && focus.key.at <= view.to ? keys.indexOf(focus.key) : -1;
    const before = countUpTo(
      keys.map((key) => key.at),
      view.from + view.span / 2,
    );
    const next =
      current >= 0
        ? keys[current + direction]
        : keys[Math.max(0, Math.min(keys.length - 1, direction > 0 ? before : before - 1))];
    if (next) this.goToKey(next);
  }

  /** Asking again gives the next key of that number. @param {HTMLInputElement} input */
  findKey(input) {
    const found = this.timeline.keys.filter((key) => String(key.number) === input.value.trim());
    input.setCustomValidity(found.length ? "" : "These lanes have no such key.");
    input.reportValidity();
    if (found.length)
      this.goToKey(found[(found.findIndex((key) => key === this.timeline.focus.key) + 1) % found.length]);
  }

  listen() {
    const { view } = this.timeline;
    /** @type {Map<string, () => unknown>} */
    const shortcuts = new Map([
      ["ArrowLeft", () => view.pan(-0.15)],
      ["ArrowRight", () => view.pan(0.15)],
      ["+", () => view.zoom(0.5)],
      ["=", () => view.zoom(0.5)],
      ["-", () => view.zoom(2)],
      ["0", () => view.showAll()],
      [",", () => this.stepKey(-1)],
      [".", () => this.stepKey(1)],
      ["j", () => void this.findings.step(1)],
      ["k", () => void this.findings.step(-1)],
      ["Escape", () => this.clear()],
    ]);
    addEventListener("keydown", (event) => {
      const act = shortcuts.get(event.key);
      const typing = event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement;
      if (!act || typing || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      act();
    });
    byId("zoom-in").addEventListener("click", () => view.zoom(0.5));
    byId("zoom-out").addEventListener("click", () => view.zoom(2));
    byId("zoom-all").addEventListener("click", () => view.showAll());
    const input = /** @type {HTMLInputElement} */ (byId("key"));
    input.addEventListener("input", () => input.setCustomValidity(""));
    input.addEventListener("keydown", (event) => event.key === "Enter" && this.findKey(input));
  }
}

showVerdict();
showLimits();
const replayed = outcome.matches.filter((match) => match.streams.length);
const page = replayed.length ? new Page() : null;
if (page) page.start(replayed);
else document.querySelector("main")?.replaceChildren(element("h2", "", "The input has no events to show"));
