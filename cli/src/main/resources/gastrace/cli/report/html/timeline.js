/**
 * @typedef {{time: number, colour: string, client: number, choice: Choice}} Mark
 * @typedef {{key: ?Key, client: Stream|undefined, points: Evidence[]}} Focus
 */

/** Stacks the rulers, lanes and plots, and redraws those on screen. */
class Timeline {
  static MARK_COLOURS = { error: "error", warning: "amber", note: "note", baselined: "faint" };

  view = new Viewport(() => this.redraw());
  overview = /** @type {HTMLCanvasElement} */ (byId("overview"));
  axis = /** @type {HTMLCanvasElement} */ (byId("axis"));
  /** @type {(Lanes|Plot)[]} */
  rows = [];
  /** The keys of the lanes on show, in order of time. @type {Key[]} */
  keys = [];
  /** @type {Mark[]} */
  marks = [];
  /** @type {Focus} */
  focus = { key: null, client: undefined, points: [] };
  plotPane = element("div", "");
  /** @type {Lanes|undefined} */
  plottedLanes;
  /** @type {Match|undefined} */
  match;
  drawPending = false;

  /** @param {(hit: Hit) => void} pick @param {() => void} changed told of anything that needs redrawing */
  constructor(pick, changed) {
    this.changed = changed;
    this.pick = pick;
    followOverview(this.overview, this.view);
    followGestures(this.axis, this.view, () => null, pick);
    byId("rows").addEventListener("scroll", () => this.redraw());
    new ResizeObserver(() => this.redraw()).observe(byId("rows"));
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
      Surface.palette.clear();
      this.redraw();
    });
  }

  /** @param {Match} match */
  open(match) {
    this.match = match;
    const { streams } = match;
    this.view.cover(
      Math.min(...streams.map((stream) => stream.from)),
      Math.max(...streams.map((stream) => stream.to)),
    );
  }

  /** @param {Match} match @param {Filter} filter */
  mark(match, filter) {
    this.marks = [];
    for (const finding of outcome.findings) {
      for (const occurrence of filter.occurrencesOf(finding)) {
        const time = timeOf(occurrence);
        if (outcome.matches[occurrence.match] !== match || time === null) continue;
        const colour = Timeline.MARK_COLOURS[toneOf(occurrence)];
        this.marks.push({ time, colour, client: clientOf(occurrence), choice: { finding, occurrence } });
      }
    }
    // The worst are drawn last, on top.
    const order = Object.values(Timeline.MARK_COLOURS);
    this.marks.sort((a, b) => order.indexOf(b.colour) - order.indexOf(a.colour));
  }

  /** @param {Match} match @param {number[]} clients @param {Subject|undefined} subject @param {Filter} filter */
  lay(match, clients, subject, filter) {
    this.mark(match, filter);
    const lanes = clients.map(
      (client) =>
        new Lanes(
          match,
          client,
          this.marks.filter((mark) => mark.client === client),
        ),
    );
    const plots = [...(subject?.curves ?? [])].map(([name, curves]) => new Plot(name, curves));
    this.rows = [...lanes, ...plots];
    this.keys = lanes.flatMap((lane) => lane.keys).sort((a, b) => a.at - b.at);
    for (const row of this.rows)
      followGestures(row.canvas, this.view, (pointer) => row.hit(pointer), this.pick);
    const untimed = match.streams.filter((stream) => !stream.timed).map((stream) => stream.name);
    const clockNotes = untimed.length
      ? [`No times in ${untimed.join(", ")}: positions there show order alone.`]
      : [];
    this.plotPane.replaceChildren(
      ...caveatsOf(subject).map((note) => element("p", "", note)),
      ...plots.map((plot) => plot.element),
    );
    // The plots follow the lanes of the client whose values they show.
    const above = subject ? clients.indexOf(subject.client) + 1 : lanes.length;
    this.plottedLanes = subject ? lanes[above - 1] : undefined;
    fill(byId("rows"), [
      ...clockNotes.map((note) => element("p", "", note)),
      ...lanes.slice(0, above).map((lane) => lane.element),
      this.plotPane,
      ...lanes.slice(above).map((lane) => lane.element),
    ]);
    this.redraw();
  }

  /** @param {Focus} focus */
  highlight(focus) {
    this.focus = focus;
    this.redraw();
  }

  /**
   * Puts the plots that the evidence is about next to the lanes, and scrolls there.
   * @param {string|undefined} subject
   */
  bringForward(subject) {
    const { points, client } = this.focus;
    /** @param {Curve} curve */
    const cited = ({ stream, series }) =>
      points.some((point) => point.stream === stream.name && series.lines.includes(point.line));
    const plots = this.rows.filter((row) => row instanceof Plot);
    const chosen = plots.filter((plot) => plot.name === subject || plot.curves.some(cited));
    for (const plot of new Set([...chosen, ...plots])) {
      plot.element.classList.toggle("chosen", chosen.includes(plot));
      this.plotPane.append(plot.element);
    }
    if (this.plottedLanes) scrollWithin(byId("rows"), this.plottedLanes.element, this.plotPane);
    else this.scrollTo(client);
  }

  /** @param {Stream|undefined} client */
  scrollTo(client) {
    const lanes = this.rows.find((row) => row instanceof Lanes && row.client === client);
    if (lanes) scrollWithin(byId("rows"), lanes.element, lanes.element);
  }

  redraw() {
    this.changed();
    if (this.drawPending) return;
    this.drawPending = true;
    requestAnimationFrame(() => {
      this.drawPending = false;
      this.draw();
    });
  }

  draw() {
    const { view } = this;
    byId("extent").textContent = `${duration(view.span)} shown`;
    drawOverview(new Surface(this.overview, view.start, view.end), view, this.keys, this.marks);
    if (this.match) drawAxis(new Surface(this.axis, view.from, view.to), view, this.match);
    const frame = byId("rows").getBoundingClientRect();
    const visible = this.rows.filter((row) => {
      const box = row.canvas.getBoundingClientRect();
      return box.bottom > frame.top && box.top < frame.bottom;
    });
    for (const row of visible) {
      const surface = new Surface(row.canvas, view.from, view.to);
      surface.use("grid");
      for (const time of view.ticks(surface.width).times) {
        surface.pen.fillRect(Math.round(surface.x(time)), 0, 1, surface.height);
      }
      surface.use("ink", 1, 0.25);
      for (const { time } of row instanceof Plot ? this.focus.points : []) {
        if (time !== null) surface.line(surface.x(time), 0, surface.x(time), surface.height, true);
      }
      row.draw(surface, this.focus);
    }
  }
}
