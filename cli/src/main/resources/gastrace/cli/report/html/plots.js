/**
 * One side's values of an attribute. Only a complete one may be joined into a line: elsewhere the next
 * value may be another actor's, or changes may be missing.
 * @typedef {{stream: Stream, actor: Actor, series: Series, complete: boolean}} Curve
 * @typedef {{from: number, to: number, low: number, high: number}} Divergence
 */

/**
 * The value that held at a time; null if it is unknown or not finite.
 * @param {Curve} curve
 * @param {number} time
 */
function valueAt({ stream, series }, time) {
  const value = series.values[countUpTo(series.times, time) - 1];
  return typeof value === "number" && time <= stream.to ? value : null;
}

/** As the rules judge it. @param {number} a @param {number} b */
function differ(a, b) {
  const [absolute, relative] = outcome.tolerance;
  return Math.abs(a - b) > absolute + relative * Math.max(Math.abs(a), Math.abs(b));
}

/**
 * Where one actor's two complete curves are both known and differ.
 * @param {Curve[]} curves
 */
function divergencesOf(curves) {
  /** @type {Divergence[]} */
  const found = [];
  if (curves.length < 2 || !curves.every((curve) => curve.complete)) return found;
  const end = Math.min(...curves.map((curve) => curve.stream.to));
  const times = curves.flatMap((curve) => curve.series.times).sort((a, b) => a - b);
  times.forEach((from, i) => {
    const to = Math.min(times[i + 1] ?? end, end);
    const [a, b] = curves.map((curve) => valueAt(curve, from));
    if (to > from && a !== null && b !== null && differ(a, b)) {
      found.push({ from, to, low: Math.min(a, b), high: Math.max(a, b) });
    }
  });
  return found;
}

/** One attribute, on a client and on the server. */
class Plot {
  static MARGIN = 11;

  /** @param {string} name @param {Curve[]} curves the server's first, so that the client's lies on top */
  constructor(name, curves) {
    this.name = name;
    this.curves = curves;
    this.divergences = [...new Set(curves.map((curve) => curve.actor.id))].flatMap((id) =>
      divergencesOf(curves.filter((curve) => curve.actor.id === id)),
    );
    this.canvas = element("canvas", "");
    this.canvas.setAttribute("role", "img");
    this.canvas.setAttribute("aria-label", `Values of ${name}`);
    const label = element("div", "label", element("span", "", name));
    label.title = name;
    this.element = element("div", "row plot", label, this.canvas);
  }

  /** The first and one past the last sample that shows. @param {Curve} curve @param {Surface} surface */
  static shown({ series, complete }, { from, to }) {
    return [Math.max(0, countUpTo(series.times, from) - (complete ? 1 : 0)), countUpTo(series.times, to)];
  }

  /** @param {Surface} surface @param {Focus} focus */
  draw(surface, focus) {
    let [low, high] = [Infinity, -Infinity];
    let count = 0;
    for (const curve of this.curves) {
      for (const value of curve.series.values.slice(...Plot.shown(curve, surface))) {
        count++;
        if (typeof value === "number") [low, high] = [Math.min(low, value), Math.max(high, value)];
      }
    }
    const crowded = count > surface.width / 3;
    if (low > high) return surface.caption("no value in this stretch", 6, surface.height / 2);
    const room = surface.height - 2 * Plot.MARGIN;
    /** @param {number} value */
    const y = (value) => Plot.MARGIN + room * (high === low ? 0.5 : (high - value) / (high - low));
    const { pen } = surface.use("divergence");
    for (const stretch of this.divergences) {
      if (stretch.to < surface.from || stretch.from > surface.to) continue;
      // No least width: from afar, ordinary latency fades and a lasting difference stands out.
      const x = surface.nearX(stretch.from);
      pen.fillRect(x, y(stretch.high), surface.nearX(stretch.to) - x, y(stretch.low) - y(stretch.high));
    }
    for (const curve of this.curves) {
      if (curve.complete) Plot.drawLine(surface, curve, y, crowded);
      else Plot.drawDots(surface, curve, y, crowded);
      Plot.ringEvidence(surface, curve, y, focus.points);
    }
    for (const value of new Set([low, high])) surface.caption(String(value), 6, y(value));
  }

  /**
   * Steps that share a pixel become one upright stroke.
   * @param {Surface} surface
   * @param {Curve} curve
   * @param {(value: number) => number} y
   * @param {boolean} crowded
   */
  static drawLine(surface, curve, y, crowded) {
    const { times, values } = curve.series;
    const [first, end] = Plot.shown(curve, surface);
    // The server's line is wide and pale, so that both show where they agree.
    const { pen } = curve.stream.isClient
      ? surface.use("client", crowded ? 0.7 : 1.4)
      : surface.use("server", crowded ? 1.5 : 5, 0.35);
    pen.lineJoin = "bevel";
    pen.beginPath();
    let joined = false;
    for (let i = first; i < end; i++) {
      const value = values[i];
      if (typeof value !== "number") {
        joined = false;
        continue;
      }
      const x = surface.nearX(times[i]);
      let [low, high, last] = [value, value, value];
      while (i + 1 < end && surface.x(times[i + 1]) - x < 1) {
        const next = values[i + 1];
        if (typeof next !== "number") break;
        [low, high, last] = [Math.min(low, next), Math.max(high, next), next];
        i++;
      }
      if (!joined) pen.moveTo(x, y(value));
      for (const level of new Set([low, high])) if (level !== last) pen.lineTo(x, y(level));
      pen.lineTo(x, y(last));
      pen.lineTo(surface.nearX(times[i + 1] ?? curve.stream.to), y(last));
      joined = true;
    }
    pen.stroke();
  }

  /**
   * @param {Surface} surface
   * @param {Curve} curve
   * @param {(value: number) => number} y
   * @param {boolean} crowded
   */
  static drawDots(surface, curve, y, crowded) {
    const { times, values } = curve.series;
    const [first, end] = Plot.shown(curve, surface);
    const { isClient } = curve.stream;
    const { pen } = surface.use(isClient ? "client" : "server", 1.5, 0.85);
    for (let i = first; i < end; i++) {
      const value = values[i];
      if (typeof value !== "number") continue;
      if (crowded) pen.fillRect(surface.x(times[i]) - 1, y(value) - 1, 2, 2);
      else surface.dot(surface.x(times[i]), y(value), isClient ? 2.5 : 4, !isClient);
    }
  }

  /**
   * @param {Surface} surface
   * @param {Curve} curve
   * @param {(value: number) => number} y
   * @param {Evidence[]} points
   */
  static ringEvidence(surface, { stream, series }, y, points) {
    for (const point of points) {
      const i = point.stream === stream.name ? series.lines.indexOf(point.line) : -1;
      const value = series.values[i];
      if (typeof value === "number")
        surface.use("ink", 1.5).dot(surface.x(series.times[i]), y(value), 5.5, true);
    }
  }

  /** @param {Pointer} pointer @returns {?Hit} */
  hit({ time, perPixel }) {
    const lines = this.curves.flatMap(({ stream, actor, series, complete }) => {
      const end = countUpTo(series.times, complete ? time : time + 5 * perPixel);
      const first = complete ? end - 1 : Math.max(end - 4, countUpTo(series.times, time - 5 * perPixel));
      const found = [];
      for (let i = Math.max(0, first); i < end; i++) {
        if (series.values[i] === null || (complete && time > stream.to)) continue;
        const base = series.bases[i] === null ? "" : ` (base ${series.bases[i]})`;
        found.push(
          dotted(
            `${stream.name}: ${series.values[i]}${base}`,
            actor.label,
            place(stream.path, series.lines[i]),
          ),
        );
      }
      return found;
    });
    return lines.length ? { text: [`${this.name} at ${time.toFixed(3)} s`, ...lines].join("\n") } : null;
  }
}
