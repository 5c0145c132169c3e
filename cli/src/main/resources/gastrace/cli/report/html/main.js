/** Keeps the list, the toolbar, the timeline and the details on the same thing. */
class Page {
  /** The widest view in which single keys can be made out. */
  static READABLE_SECONDS = 20;

  /** Browsers limit how often a page may change its address, and a drag would exceed that. */
  static ADDRESS_DELAY_MS = 100;

  /** @type {Menu<Match>} */
  matches = new Menu("match", () => this.openMatch());
  /** Null stands for everyone. @type {Menu<?number>} */
  clients = new Menu("client", () => this.openClients());
  /** @type {Menu<Subject>} */
  subjects = new Menu("actor", () => this.lay());
  text = /** @type {HTMLInputElement} */ (byId("filter"));
  filter = new Filter("", null);
  /** @type {?Choice} */
  choice = null;
  findings = new FindingList((choice) => this.chooseFinding(choice));
  timeline = new Timeline(
    ({ choice, key }) => (choice ? this.chooseFinding(choice) : key && this.chooseKey(key)),
    () => this.changed(),
  );
  addressTimer = 0;

  get match() {
    return this.matches.value;
  }

  /** Those whose lanes are on show. */
  get shownClients() {
    return this.clients.value === null ? clientsOf(this.match) : [this.clients.value];
  }

  /** @param {Match[]} matches */
  start(matches) {
    this.matches.offer(matches, (match) => {
      const names = match.streams.map((stream) => stream.name).join(", ");
      return `${match.number}: ${dotted(timeOfDay(match, 0), names)}`;
    });
    this.text.hidden = outcome.findings.flatMap((finding) => finding.occurrences).length < 6;
    this.text.addEventListener("input", () => this.refilter());
    byId("unfilter").addEventListener("click", () => this.unfilter());
    addEventListener("hashchange", () => this.followAddress());
    followShortcuts(this);
    this.followAddress();
  }

  followAddress() {
    const address = readAddress(this.matches.values[0]);
    byId("bad-link").hidden = address !== null;
    this.matches.choose((match) => match === address?.match);
    this.text.value = address?.text ?? "";
    this.clear();
    this.openMatch(address?.client);
    if (address?.choice) this.chooseFinding(address.choice);
    else if (!address?.view) this.findings.step(1);
    if (!address) return;
    const subject = this.subjects.values[address.actor ?? -1];
    if (this.subjects.choose((other) => other === subject)) this.lay();
    if (address.key && address.key !== this.timeline.focus.key) this.chooseKey(address.key);
    if (address.view) this.timeline.view.show(address.view.from, address.view.to);
  }

  changed() {
    clearTimeout(this.addressTimer);
    this.addressTimer = setTimeout(() => {
      const { match, choice, clients, subjects, text } = this;
      const { focus, view } = this.timeline;
      const actor = subjects.value ? subjects.values.indexOf(subjects.value) : null;
      writeAddress({ match, client: clients.value, text: text.value, choice, key: focus.key, actor, view });
    }, Page.ADDRESS_DELAY_MS);
  }

  /** @param {?number} client */
  openMatch(client = null) {
    const clients = clientsOf(this.match);
    this.clients.offer(clients.length > 1 ? [null, ...clients] : [null], (one) =>
      one === null ? "everyone" : nameOf(this.match, one),
    );
    this.clients.choose((one) => one === client);
    this.timeline.open(this.match);
    this.clear();
    this.openClients();
  }

  openClients() {
    const clients = this.shownClients;
    /** @param {Subject} subject */
    const name = ({ label, client }) =>
      (label ?? "any actor") +
      (clients.length > 1 ? ` on ${this.match.streams[client]?.name ?? "the server"}` : "");
    this.subjects.offer(
      clients.flatMap((client) => subjectsOf(this.match, client)),
      name,
      1,
    );
    const { key } = this.timeline.focus;
    if (!this.choice && key && !clients.includes(key.client)) this.clear();
    if (this.choice) this.chooseSubject(this.choice.occurrence);
    this.refilter();
  }

  refilter() {
    const client = this.clients.value;
    this.filter = new Filter(this.text.value, client === null ? null : { match: this.match, client });
    this.findings.show(this.filter);
    if (this.choice && !this.filter.admits(this.choice)) this.clear();
    this.lay();
    this.showChoice();
  }

  unfilter() {
    this.text.value = "";
    this.clients.choose((client) => client === null);
    this.openClients();
  }

  lay() {
    this.timeline.lay(this.match, this.shownClients, this.subjects.value, this.filter);
    this.timeline.bringForward(this.choice?.finding.subject);
  }

  showChoice() {
    this.findings.mark(this.choice?.finding ?? null);
    showEvidence(this.choice, this.filter, (next) => this.chooseFinding(next), this.timeline.view);
  }

  clear() {
    this.choice = null;
    this.showChoice();
    this.timeline.highlight({ key: null, client: undefined, points: [] });
    showHistory(this.match, null, () => {});
  }

  /** @param {Choice} choice */
  chooseFinding(choice) {
    const { occurrence } = choice;
    const match = outcome.matches[occurrence.match];
    if (match !== this.match) {
      this.matches.choose((other) => other === match);
      this.openMatch();
    }
    if (!this.filter.admits(choice)) this.unfilter();
    const key = keyOf(occurrence);
    this.choice = choice;
    this.chooseSubject(occurrence);
    this.timeline.highlight({
      key,
      client: match.streams[clientOf(occurrence)],
      points: occurrence.evidence,
    });
    this.showChoice();
    showHistory(match, key, (relative) => this.goToKey(relative));
    byId("details").scrollTop = 0;
    this.lay();
    this.frame(occurrence);
  }

  /** @param {Occurrence} occurrence */
  chooseSubject(occurrence) {
    const client = clientOf(occurrence);
    this.subjects.choose((subject) => subject.client === client);
    this.subjects.choose((subject) => subject.client === client && hasActor(subject, occurrence.actor));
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
    scrollWithin(byId("details"), byId("history"), byId("history"));
  }

  /** Keeps the zoom if the key can be made out at it. @param {Key} key */
  goToKey(key) {
    if (!this.shownClients.includes(key.client)) this.unfilter();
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

  /** Asking again gives the next key of that number. @param {string} number */
  findKey(number) {
    const { keys, focus } = this.timeline;
    const found = keys.filter((key) => String(key.number) === number);
    const next = found[(found.findIndex((key) => key === focus.key) + 1) % found.length];
    if (next) this.goToKey(next);
    return Boolean(next);
  }
}

showVerdict();
showLimits();
const replayed = outcome.matches.filter((match) => match.streams.length);
const page = replayed.length ? new Page() : null;
if (page) {
  page.start(replayed);
} else {
  byId("filter").hidden = true;
  byId("findings").append(element("p", "faint", "No findings."));
  document.querySelector("main")?.replaceChildren(element("h2", "", "The input has no events to show"));
}
