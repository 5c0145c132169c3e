// The two strips above the lanes.

/** @param {Surface} surface @param {Viewport} view @param {Match} match */
function drawAxis(surface, view, match) {
  // A label with the time of day is twice as long.
  const { times, digits } = view.ticks(surface.width / (match.clockAtZero === null ? 1 : 2));
  for (const time of times) {
    const x = Math.round(surface.x(time)) + 0.5;
    surface.use("rule").line(x, 6, x, surface.height);
    surface.use("faint").text(dotted(`${time.toFixed(digits)} s`, timeOfDay(match, time)), x + 4, 12);
  }
}

/**
 * The whole match: how busy it was, where the findings are, and which part is on screen.
 * @param {Surface} surface @param {Viewport} view @param {Key[]} keys @param {Mark[]} marks
 */
function drawOverview(surface, view, keys, marks) {
  drawDensity(surface, keys, surface.height, surface.height - 14, 0.45);
  for (const mark of marks) {
    surface.use(mark.colour).pen.fillRect(surface.x(mark.time) - 1.5, 3, 3, 8);
  }
  const left = surface.x(view.from);
  const width = Math.max(3, surface.x(view.to) - left);
  surface.use("client", 1, 0.12).pen.fillRect(left, 0, width, surface.height);
  surface.use("client").pen.strokeRect(left + 0.5, 0.5, width - 1, surface.height - 1);
}

/**
 * Keys as columns, the rejected ones at the foot.
 * @param {Surface} surface @param {Key[]} keys @param {number} foot @param {number} height @param {number} alpha
 */
function drawDensity(surface, keys, foot, height, alpha) {
  const width = 4;
  const columns = Array.from({ length: Math.ceil(surface.width / width) }, () => ({
    rejected: 0,
    accepted: 0,
    ack: 0,
  }));
  for (const key of keys) {
    const column = columns[Math.floor(surface.x(key.at) / width)];
    if (column) column[colourOf(key)]++;
  }
  const unit =
    height / Math.max(2, ...columns.map((column) => column.rejected + column.accepted + column.ack));
  columns.forEach((column, i) => {
    let y = foot;
    for (const [colour, count] of Object.entries(column)) {
      y -= count * unit;
      surface.use(colour, 1, alpha).pen.fillRect(i * width, y, width - 1, count * unit);
    }
  });
}
