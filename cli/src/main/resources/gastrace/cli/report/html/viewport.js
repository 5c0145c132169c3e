/** The stretch of a match that is on screen. */
class Viewport {
  static SHORTEST = 0.005;

  start = 0;
  end = 1;
  from = 0;
  to = 1;

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
  }

  get span() {
    return this.to - this.from;
  }

  /** Sets the limits, and shows everything between them. @param {number} start @param {number} end */
  cover(start, end) {
    const margin = Math.max((end - start) * 0.01, 0.25);
    this.start = start - margin;
    this.end = end + margin;
    this.showAll();
  }

  showAll() {
    this.show(this.start, this.end);
  }

  /** @param {number} from @param {number} to */
  show(from, to) {
    const span = Math.min(to - from, this.end - this.start);
    this.from = Math.max(this.start, Math.min(from, this.end - span));
    this.to = this.from + span;
    this.changed();
  }

  /** Shows a stretch with some context round it. @param {number} from @param {number} to */
  frame(from, to) {
    const margin = Math.max((to - from) * 0.25, 0.3);
    this.show(from - margin, to + margin);
  }

  /** @param {number} time */
  centre(time) {
    this.show(time - this.span / 2, time + this.span / 2);
  }

  /** @param {number} screens */
  pan(screens) {
    this.show(this.from + screens * this.span, this.to + screens * this.span);
  }

  /**
   * @param {number} factor above 1 to zoom out
   * @param {number} pivot the share of the width that stays put
   */
  zoom(factor, pivot = 0.5) {
    const span = Math.max(Viewport.SHORTEST, this.span * factor);
    const from = this.from + (this.span - span) * pivot;
    this.show(from, from + span);
  }

  /** Round times, at least 80 pixels apart. @param {number} width */
  ticks(width) {
    const least = (this.span * 80) / Math.max(width, 80);
    const power = 10 ** Math.floor(Math.log10(least));
    const step = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
    const first = Math.ceil(this.from / step);
    const times = Array.from(
      { length: Math.floor(this.to / step) - first + 1 },
      (_, i) => (first + i) * step,
    );
    return { times, digits: Math.max(0, -Math.floor(Math.log10(step) + 1e-9)) };
  }
}
