// The verdict, and what limits it.

function showVerdict() {
  document.title = dotted(`gastrace: ${outcome.verdict}`, outcome.inputs[0]?.path);
  byId("verdict").textContent = outcome.verdict;
  byId("verdict").className = outcome.verdict;
  const tones = outcome.findings.flatMap((finding) => finding.occurrences.map(toneOf));
  for (const tone of Filter.TONES) {
    const count = tones.filter((other) => other === tone).length;
    const text = tone === "baselined" ? `${count} in the baseline` : counted(count, tone);
    if (count) byId("counts").append(element("span", `toned ${tone}`, text));
  }
  byId("totals").textContent = dotted(
    outcome.matches.length > 1 && `${outcome.matches.length} matches together`,
    counted(outcome.keys, "key"),
    outcome.showsAcceptances && `${outcome.accepted.toLocaleString("en")} accepted`,
    `${outcome.rejected.toLocaleString("en")} rejected`,
    outcome.roundTrip !== null && `round trip ${duration(outcome.roundTrip)}`,
  );
  const doubts = outcome.doubt === null ? [] : [`there may be more: ${outcome.doubt}`];
  fill(
    byId("objections"),
    [...outcome.objections, ...doubts].map((sentence) => element("p", "", `${sentence}.`)),
  );
}

function showLimits() {
  /** @param {string} title @param {string[][]} entries each a line, and perhaps a fainter one */
  const section = (title, entries) => {
    if (entries.length) byId("limits").append(element("h2", "", title));
    for (const [line, detail = ""] of entries) {
      byId("limits").append(element("p", "", element("span", "", line), element("span", "faint", detail)));
    }
  };
  /** @param {string} state */
  const rules = (state) => {
    const all = outcome.coverage.filter((rule) => rule.state === state);
    return [...new Set(all.map((rule) => rule.reason))].map((reason) => [
      all
        .filter((rule) => rule.reason === reason)
        .map((rule) => rule.rule)
        .join(", "),
      state === "full" ? "" : reason,
    ]);
  };
  section("Not checked", rules("none"));
  section("Partly checked", rules("partial"));
  if (outcome.switches.length) {
    const advice = element(
      "div",
      "switches",
      element("h2", "", "To see more"),
      ...outcome.switches.map((line) =>
        element("p", "", line.startsWith("  -") ? element("code", "", line.trim()) : line),
      ),
    );
    byId(outcome.verdict === "inconclusive" ? "objections" : "limits").append(advice);
  }
  section(
    "Skipped or assumed",
    outcome.notices.map((notice) => [notice]),
  );
  section("Checked", rules("full"));
  section(
    "Inputs",
    outcome.inputs.map((input) => [
      input.path,
      dotted(input.format, input.engine && `engine ${input.engine}`, counted(input.events, "event")),
    ]),
  );
}
