// What is on screen, as the part of the page's address after "#".

/**
 * @typedef {object} Address
 * @property {Match} match
 * @property {?number} client null for everyone
 * @property {string} text the filter's
 * @property {?Choice} choice
 * @property {?Key} key
 * @property {?number} actor a place in its menu
 * @property {?{from: number, to: number}} view
 */

/** Adds nothing to the browser's history. @param {Address} address */
function writeAddress({ match, client, text, choice, key, actor, view }) {
  const parts = {
    rule: choice?.finding.rule,
    subject: choice?.finding.subject,
    cause: choice?.finding.cause,
    occurrence: choice && choice.finding.occurrences.indexOf(choice.occurrence) + 1,
    match: outcome.matches.indexOf(match) + 1,
    client: client === null ? null : nameOf(match, client),
    filter: text || null,
    keyIndex: key && match.keys.indexOf(key) + 1,
    actorIndex: actor === null ? null : actor + 1,
    from: view?.from.toFixed(4),
    to: view?.to.toFixed(4),
  };
  const given = Object.entries(parts).flatMap(([name, value]) => (value == null ? [] : [[name, `${value}`]]));
  history.replaceState(null, "", `#${new URLSearchParams(given)}`);
}

/**
 * Null if it names a client or a finding that this report lacks.
 * @param {Match} firstMatch
 * @returns {?Address}
 */
function readAddress(firstMatch) {
  const parts = new URLSearchParams(location.hash.slice(1));
  /** @param {string} name */
  const number = (name) => parseFloat(parts.get(name) ?? "");
  const finding = outcome.findings.find((one) =>
    /** @type {const} */ (["rule", "subject", "cause"]).every((name) => one[name] === parts.get(name)),
  );
  const occurrence = finding?.occurrences[parts.has("occurrence") ? number("occurrence") - 1 : finding.worst];
  if (parts.has("rule") && !occurrence) return null;
  const match = outcome.matches[occurrence?.match ?? number("match") - 1] ?? firstMatch;
  if (!match.streams.length) return null;
  const client = clientsOf(match).find((one) => nameOf(match, one) === parts.get("client")) ?? null;
  if (parts.has("client") && client === null) return null;
  const [from, to] = [number("from"), number("to")];
  return {
    match,
    client,
    text: parts.get("filter") ?? "",
    choice: finding && occurrence ? { finding, occurrence } : null,
    key: match.keys[number("keyIndex") - 1] ?? null,
    actor: number("actorIndex") >= 1 ? number("actorIndex") - 1 : null,
    view: from < to && Number.isFinite(to - from) ? { from, to } : null,
  };
}
