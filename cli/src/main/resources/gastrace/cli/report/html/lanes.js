/** @param {Key} key @returns {"accepted"|"rejected"|"ack"} */
function colourOf(key) {
  if (key.rolledBack) return "rejected";
  return key.verdict === "none" ? "ack" : key.verdict;
}

/** One client's lane above the server's, with its keys going between them. */
class Lanes {
  static MARK_Y = 9;
  static NAME_Y = 27;
  static CLIENT_Y = 44;
  static SERVER_Y = 110;

  /** With fewer pixels for a key, arrows would merge. */
  static ARROW_ROOM = 4;

  static GAPS = { lost: "events were lost", unreadable: "an unreadable line", travel: "the world changed" };

  /** The keys' names as last drawn, and their ends in pixels. @type {{key: Key, left: number, right: number}[]} */
  names = [];

  /** @param {Match} match @param {number} client @param {Mark[]} marks */
  constructor(match, client, marks) {
    this.match = match;
    /** @type {Stream|undefined} */
    this.client = match.streams[client];
    this.server = match.streams.find((stream) => !stream.isClient);
    this.keys = match.keys.filter((key) => key.client === client).sort((a, b) => a.at - b.at);
    this.ends = this.keys.map(endOf);
    this.marks = marks;
    this.canvas = element("canvas", "");
    const names = [nameOf(match, client), this.server?.name ?? "no server"];
    const label = element(
      "div",
      "label",
      ...names.map((name) => element("span", "", ...breakable(shortened(name, 32)))),
    );
    label.title = names.join("\n");
    this.element = element("div", "row lanes", label, this.canvas);
    this.canvas.setAttribute("role", "img");
    this.canvas.setAttribute("aria-label", `${counted(this.keys.length, "key")} of ${names[0]}`);
  }

  /** @param {{from: number, to: number}} range */
  within({ from, to }) {
    return this.keys.filter((key, i) => key.at <= to && this.ends[i] >= from);
  }

  /** @param {Surface} surface @param {Focus} focus */
  draw(surface, focus) {
    this.drawLane(surface, this.client, Lanes.CLIENT_Y, "client");
    this.drawLane(surface, this.server, Lanes.SERVER_Y, "server");
    this.names = [];
    const keys = this.within(surface);
    const chosen = keys.find((key) => key === focus.key);
    if (keys.length * Lanes.ARROW_ROOM > surface.width) {
      drawDensity(surface, keys, Lanes.SERVER_Y - 2, Lanes.SERVER_Y - Lanes.CLIENT_Y - 8, 0.7);
      surface.caption(`${counted(keys.length, "key")}; zoom in for arrows`, 8, Lanes.NAME_Y);
    } else {
      keys.forEach((key) => this.drawKey(surface, key, 1.1, chosen ? 0.5 : 0.9));
      this.drawNames(surface, keys, chosen);
    }
    if (chosen) {
      this.drawKey(surface, chosen, 2, 1);
      for (const step of stepsOf(this.match, chosen)) {
        surface.dot(surface.x(step.time), step.stream.isClient ? Lanes.CLIENT_Y : Lanes.SERVER_Y, 3);
      }
    }
    this.drawMarks(surface);
    if (focus.client === this.client) this.drawEvidence(surface, focus.points);
  }

  /** @param {Surface} surface @param {Stream|undefined} stream @param {number} y @param {string} colour */
  drawLane(surface, stream, y, colour) {
    surface.use("rule").line(0, y, surface.width, y, true);
    if (!stream) return;
    surface.use(colour, 1, 0.55).bar(stream.from, stream.to, y - 1, 2);
    surface.use("amber", 1, 0.7);
    stream.gaps.forEach((gap) => surface.bar(gap.from, gap.to, y - 7, 14));
  }

  /** @param {Surface} surface @param {Key} key @param {number} weight @param {number} alpha */
  drawKey(surface, key, weight, alpha) {
    const colour = colourOf(key);
    // An ack often travels with the verdict, and must not hide it.
    for (const leg of [...key.legs].reverse()) {
      const [y1, y2] = Lanes.heightsOf(leg);
      surface.use(leg.kind === "ack" ? "ack" : colour, weight, alpha);
      surface.arrow(surface.x(leg.from), y1, surface.x(leg.to), y2, !leg.certain);
    }
    surface.use(colour, weight, alpha);
    if (key.opened !== null && key.resolved !== null) {
      surface.bar(key.opened, key.resolved, Lanes.CLIENT_Y - 6, 3);
    } else {
      const y = key.client < 0 ? Lanes.SERVER_Y : Lanes.CLIENT_Y;
      surface.dot(surface.x(key.at), y, key.opened === null ? 3 : 5, key.opened !== null);
    }
  }

  /** @param {Leg} leg */
  static heightsOf(leg) {
    return leg.kind === "request" ? [Lanes.CLIENT_Y, Lanes.SERVER_Y] : [Lanes.SERVER_Y, Lanes.CLIENT_Y];
  }

  /**
   * As many as fit, the chosen key's first.
   * @param {Surface} surface
   * @param {Key[]} keys
   * @param {Key|undefined} chosen
   */
  drawNames(surface, keys, chosen) {
    const roomy = keys.length * 40 < surface.width;
    for (const key of chosen ? [chosen, ...keys] : keys) {
      const name = `${key.number} ${roomy || key === chosen ? (key.ability ?? "") : ""}`.slice(0, 40);
      const left = Math.max(4, surface.x(key.at));
      const right = left + surface.pen.measureText(name).width + 8;
      if (this.names.every((other) => right < other.left || left > other.right)) {
        this.names.push({ key, left, right });
        surface.use(key === chosen ? "ink" : "faint").text(name, left, Lanes.NAME_Y);
      }
    }
  }

  /** @param {Surface} surface */
  drawMarks(surface) {
    for (const mark of this.marks) {
      if (mark.time < surface.from || mark.time > surface.to) continue;
      const x = surface.x(mark.time);
      const { pen } = surface.use(mark.colour);
      pen.beginPath();
      pen.moveTo(x - 5, Lanes.MARK_Y - 5);
      pen.lineTo(x + 5, Lanes.MARK_Y - 5);
      pen.lineTo(x, Lanes.MARK_Y + 5);
      pen.fill();
    }
  }

  /**
   * Numbers under each lane, moved aside where they would overlap.
   * @param {Surface} surface
   * @param {Evidence[]} points
   */
  drawEvidence(surface, points) {
    /** @type {Map<number, number>} */
    const free = new Map();
    points.forEach((point, i) => {
      if (point.time === null) return;
      const y = point.stream === this.server?.name ? Lanes.SERVER_Y : Lanes.CLIENT_Y;
      const at = surface.x(point.time);
      const x = Math.max(at, free.get(y) ?? -Infinity);
      free.set(y, x + 18);
      surface.use("ink").line(at, y, x, y + 15);
      surface.dot(x, y + 15, 8);
      surface.use("paper").text(String(i + 1), x, y + 15.5, "center");
    });
  }

  /** @param {Pointer} pointer @returns {?Hit} */
  hit({ time, x, y, perPixel }) {
    const reach = 8 * perPixel;
    if (y < Lanes.MARK_Y + 9) {
      const mark = nearest(this.marks, (mark) => Math.abs(mark.time - time), reach);
      return (
        mark && {
          text: `${mark.choice.finding.rule}\n${mark.choice.occurrence.message}`,
          choice: mark.choice,
        }
      );
    }
    const around = this.within({ from: time - reach, to: time + reach });
    const named = y < Lanes.NAME_Y + 8 ? this.names.find(({ left, right }) => left <= x && x <= right) : null;
    const key = named?.key ?? nearest(around, (key) => Lanes.distance(key, time, y), reach);
    if (key) {
      const took =
        key.opened !== null && key.resolved !== null && `resolved in ${duration(key.resolved - key.opened)}`;
      return { text: `${dotted(`Key ${key.number}`, key.ability)}\n${dotted(fateOf(key), took)}`, key };
    }
    const stream = y < (Lanes.CLIENT_Y + Lanes.SERVER_Y) / 2 ? this.client : this.server;
    const gap = stream?.gaps.find((gap) => gap.from - reach <= time && time <= gap.to + reach);
    return gap ? { text: `${stream?.name}: ${Lanes.GAPS[gap.kind]}` } : null;
  }

  /**
   * In seconds, to the key's bar or its nearest arrow at that height.
   * @param {Key} key
   * @param {number} time
   * @param {number} y
   */
  static distance(key, time, y) {
    const height = Math.max(Lanes.CLIENT_Y, Math.min(Lanes.SERVER_Y, y));
    const toArrows = key.legs.map((leg) => {
      const [y1, y2] = Lanes.heightsOf(leg);
      return Math.abs(leg.from + ((leg.to - leg.from) * (height - y1)) / (y2 - y1) - time);
    });
    const toBar = Math.max(0, key.at - time, time - (key.resolved ?? key.at));
    return Math.min(...toArrows, y <= Lanes.CLIENT_Y || !key.legs.length ? toBar : Infinity);
  }
}

/**
 * Of equals, the last, which is drawn on top.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => number} distance
 * @param {number} reach
 */
function nearest(items, distance, reach) {
  let best = null;
  for (const item of items) {
    if (distance(item) <= reach) [best, reach] = [item, distance(item)];
  }
  return best;
}
