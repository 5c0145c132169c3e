// What the toolbar offers for a match: whose keys, and whose attributes.

/**
 * An actor, or all of a player's actors, as one client and the server saw it.
 * @typedef {{client: number, id: ?string, label: ?string, own: boolean, curves: Map<string, Curve[]>}} Subject
 */

/**
 * The clients' stream indexes, and -1 if there is something that belongs to none of them.
 * @param {Match} match
 */
function clientsOf(match) {
  const clients = match.streams.flatMap((stream, i) => (stream.isClient ? [i] : []));
  clients.sort((a, b) => match.streams[a].name.localeCompare(match.streams[b].name, "en", { numeric: true }));
  const others =
    match.keys.some((key) => key.client < 0) ||
    outcome.findings.some((finding) =>
      finding.occurrences.some((one) => outcome.matches[one.match] === match && clientOf(one) < 0),
    );
  return others || !clients.length ? [...clients, -1] : clients;
}

/** @param {Match} match @param {number} client */
function nameOf(match, client) {
  return match.streams[client]?.name ?? "absent clients";
}

/** The client's own actors come first. @param {Match} match @param {number} client @returns {Subject[]} */
function subjectsOf(match, client) {
  /** @type {Map<?string, Subject>} */
  const subjects = new Map();
  for (const stream of [match.streams.find((stream) => !stream.isClient), match.streams[client]]) {
    if (!stream) continue;
    for (const actor of stream.actors) {
      const { id, label, own, attributes } = actor;
      /** @type {Map<string, Curve[]>} */
      const curves = subjects.get(id)?.curves ?? new Map();
      // Unreal names an actor differently on each machine, and findings use the client's name.
      subjects.set(id, { client, id, label, own: own && stream.isClient, curves });
      for (const series of attributes) {
        const curve = { stream, actor, series, complete: id !== null && stream.showsEveryValue };
        curves.set(series.name, [...(curves.get(series.name) ?? []), curve]);
      }
    }
  }
  const all = [...subjects.values()];
  const own = all.filter((subject) => subject.own);
  return [...(own.length > 1 ? [together(own)] : []), ...own, ...all.filter((subject) => !subject.own)];
}

/**
 * Each respawn is a new actor, and a player's values should run on through them.
 * @param {Subject[]} own
 * @returns {Subject}
 */
function together(own) {
  /** @type {Map<string, Curve[]>} */
  const curves = new Map();
  for (const [name, pair] of own.flatMap((subject) => [...subject.curves])) {
    curves.set(name, [...(curves.get(name) ?? []), ...pair]);
  }
  return { ...own[0], label: `the player's ${own.length} actors`, curves };
}

/** @param {Subject} subject @param {?string} label */
function hasActor(subject, label) {
  return [...subject.curves.values()].flat().some((curve) => curve.actor.label === label);
}

/** What the plots cannot show. @param {Subject|undefined} subject @returns {string[]} */
function caveatsOf(subject) {
  if (!subject) return ["The input shows no attribute values."];
  const streams = [...new Set([...subject.curves.values()].flat().map((curve) => curve.stream))];
  if (subject.id === null) {
    const source = streams.some((stream) => stream.fromLog) ? "A log" : "This input";
    return [
      `${source} names no actor for a value. Each dot is one reported value of any actor, so dots are not joined and no divergence is shaded. A capture shows both.`,
    ];
  }
  return [
    ...(streams.length === 1
      ? [`Only ${streams[0].name} shows this actor's values, so there is nothing to compare.`]
      : []),
    ...streams
      .filter((stream) => !stream.showsEveryValue)
      .map(
        (stream) =>
          `The header of ${stream.name} does not list "attributes" in "records". Changes may be missing, so its values are dots and no divergence is shaded.`,
      ),
  ];
}

/** A drop-down list of values. @template T */
class Menu {
  /** @type {T[]} */
  values = [];

  /** @param {string} id @param {() => void} changed */
  constructor(id, changed) {
    this.select = /** @type {HTMLSelectElement} */ (byId(id));
    this.select.addEventListener("change", changed);
  }

  /**
   * @param {T[]} values
   * @param {(value: T) => string} name
   * @param {number} least with fewer values it is hidden
   */
  offer(values, name, least = 2) {
    this.values = values;
    fill(
      this.select,
      values.map((value) => new Option(name(value))),
    );
    /** @type {HTMLElement} */ (this.select.parentElement).hidden = values.length < least;
  }

  /** Chooses the first value that fits, and says whether one does. @param {(value: T) => boolean} fits */
  choose(fits) {
    const index = this.values.findIndex(fits);
    if (index >= 0) this.select.selectedIndex = index;
    return index >= 0;
  }

  get value() {
    return this.values[this.select.selectedIndex];
  }
}
