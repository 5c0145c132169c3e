// The panels under the timeline: a finding's evidence, and a key's history.

/**
 * @param {string} when
 * @param {string} stream
 * @param {boolean} isClient
 * @param {string} words
 * @param {string} path
 * @param {number} line
 */
function stepRow(when, stream, isClient, words, path, line) {
  const source = element("td", "place", place(path, line));
  source.title = `${path}:${line}`;
  const side = element("td", `tight toned ${isClient ? "client" : "server"}`, shortened(stream, 12));
  side.title = stream;
  return element("tr", "", element("td", "tight faint", when), side, element("td", "words", words), source);
}

/**
 * Replaces a panel's content without losing the keyboard's place.
 * @param {string} id
 * @param {Node[]} content
 */
function refill(id, content) {
  const panel = byId(id);
  const active = document.activeElement;
  const hadFocus = active instanceof HTMLElement && panel.contains(active);
  fill(panel, content);
  panel.scrollTop = 0;
  if (hadFocus)
    ([...panel.querySelectorAll("button")].find((one) => one.title === active.title) ?? panel).focus();
}

/** @param {?Choice} choice @param {Filter} filter @param {(choice: Choice) => void} choose @param {Viewport} view */
function showEvidence(choice, filter, choose, view) {
  if (!choice) {
    const hint = `Choose ${outcome.findings.length ? "a finding for its evidence, or " : ""}an arrow for its key's history. The wheel zooms and dragging pans.`;
    refill("evidence", [element("p", "faint", hint)]);
    return;
  }
  const { finding, occurrence } = choice;
  const { streams } = outcome.matches[occurrence.match];
  /** @param {Evidence} step */
  const rowOf = ({ stream, path, line, time, clock, note }) => {
    const when = time === null || occurrence.time === null ? "" : offset(time - occurrence.time);
    const isClient = streams.some((one) => one.isClient && one.name === stream);
    const row = stepRow(when, stream, isClient, outcome.phrases[note], outcome.phrases[path], line);
    row.title = clock?.replace("T", " ") ?? "";
    return row;
  };
  const nearby = occurrence.context.length
    ? [element("p", "faint", "Nearby in the logs:"), element("table", "", ...occurrence.context.map(rowOf))]
    : [];
  const rows = occurrence.evidence.map((step, i) => {
    const { time } = step;
    const row = rowOf(step);
    const number = button(
      String(i + 1),
      `Show step ${i + 1} on the timeline`,
      () => time !== null && view.frame(time, time),
    );
    number.className = "number";
    row.prepend(element("td", "tight", number));
    return row;
  });
  const context = dotted(
    finding.rule,
    `cause ${finding.cause}`,
    occurrence.client,
    occurrence.actor,
    occurrence.ability,
    occurrence.time !== null && `${occurrence.time.toFixed(3)}\u00a0s`,
    occurrence.clock?.replace("T", "\u00a0") ?? null,
    occurrence.confidence === "suspected" && "suspected",
    occurrence.baselined && "in the baseline, so it does not fail the check",
    finding.remark,
  );
  refill("evidence", [
    element(
      "div",
      "heading",
      element("h3", "", occurrence.message),
      occurrenceStepper(choice, filter, choose),
    ),
    element(
      "p",
      "faint",
      element("span", `toned ${occurrence.severity}`, `${occurrence.severity} `),
      context,
    ),
    element("table", "", ...rows),
    ...nearby,
    element("p", "", element("span", "toned pass", "Fix: "), outcome.phrases[occurrence.fix]),
    element("p", "faint", "More: ", element("code", "", `gastrace explain ${finding.rule}`)),
  ]);
}

/** @param {Choice} choice @param {Filter} filter @param {(choice: Choice) => void} choose */
function occurrenceStepper({ finding, occurrence }, filter, choose) {
  const all = filter.occurrencesOf(finding);
  if (all.length === 1) return "";
  const index = all.indexOf(occurrence);
  /** @param {number} by */
  const step = (by) => () => choose({ finding, occurrence: all[(index + by + all.length) % all.length] });
  return element(
    "span",
    "buttons faint",
    button("\u2039", "Previous occurrence", step(-1)),
    `${index + 1} of ${all.length}`,
    button("\u203a", "Next occurrence", step(1)),
  );
}

/** @param {Match} match @param {?Key} key @param {(key: Key) => void} choose */
function showHistory(match, key, choose) {
  byId("history").hidden = !key;
  if (!key) return refill("history", []);
  const title = element(
    "h3",
    "",
    `${dotted(`Key ${key.number}`, key.ability)} `,
    element("span", `toned ${colourOf(key)}`, fateOf(key)),
  );
  /** @param {string} relation @param {Key} other */
  const link = (relation, other) =>
    button(`${relation} ${other.number}`, `Show key ${other.number}`, () => choose(other));
  const parent = match.keys[key.parent];
  const children = match.keys.filter((other) => match.keys[other.parent] === key);
  const relatives = [
    ...(parent ? [link("parent", parent)] : []),
    ...children.map((child) => link("child", child)),
  ];
  const table = element("table", "");
  for (const { time, stream, line, words } of stepsOf(match, key)) {
    table.append(
      stepRow(
        stream.timed ? offset(time - key.at) : "",
        stream.name,
        stream.isClient,
        words,
        stream.path,
        line,
      ),
    );
  }
  const timed = match.streams.every((stream) => stream.timed);
  const context = dotted(match.streams[key.client]?.name, key.actor, timed && `${key.at.toFixed(3)}\u00a0s`);
  refill("history", [title, element("p", "faint", ...relatives, context), table]);
}
