// The data that the Java side writes. Times are seconds on the match's timeline.

/**
 * @typedef {{kind: "request"|"verdict"|"ack", from: number, to: number, certain: boolean}} Leg
 *
 * @typedef {object} Key
 * @property {number} number
 * @property {number} client an index into the streams, or -1 if only the server shows the player
 * @property {number} parent an index into the keys, or -1
 * @property {?string} ability
 * @property {?string} actor
 * @property {"accepted"|"rejected"|"none"} verdict
 * @property {boolean} rolledBack
 * @property {number} at the first sight of it on either side
 * @property {?number} opened
 * @property {?number} resolved
 * @property {Leg[]} legs
 * @property {number[]} steps four numbers for each: time, stream, line and phrase
 *
 * @typedef {object} Series
 * @property {string} name
 * @property {number[]} times
 * @property {(number|string|null)[]} values null when unknown from then on, text when not finite
 * @property {(number|string|null)[]} bases
 * @property {number[]} lines
 *
 * @typedef {{id: ?string, label: ?string, own: boolean, attributes: Series[]}} Actor
 * @typedef {{from: number, to: number, kind: "lost"|"unreadable"|"travel"}} Gap
 * @typedef {{name: string, path: string, isClient: boolean, fromLog: boolean, timed: boolean,
 *   showsEveryValue: boolean, from: number, to: number, gaps: Gap[], actors: Actor[]}} Stream
 * @typedef {{number: number, clockAtZero: ?number, keys: Key[], streams: Stream[]}} Match
 *
 * @typedef {{stream: string, path: number, line: number, time: ?number, clock: ?string, note: number}} Evidence
 * @typedef {{severity: "error"|"warning"|"note", confidence: string, match: number, keyIndex: number,
 *   time: ?number, client: ?string, actor: ?string, ability: ?string, message: string, fix: number,
 *   clock: ?string, baselined: boolean, evidence: Evidence[], context: Evidence[]}} Occurrence
 * @typedef {{rule: string, subject: string, cause: string, remark: ?string,
 *   worst: number, occurrences: Occurrence[]}} Finding
 *
 * @typedef {object} Outcome
 * @property {string} verdict
 * @property {string[]} objections the reasons not to pass that are not findings
 * @property {?string} doubt
 * @property {number} keys
 * @property {number} accepted
 * @property {boolean} showsAcceptances
 * @property {number} rejected
 * @property {?number} roundTrip
 * @property {string[]} switches advice on what a log should print, with each argument on a line of its own
 * @property {string[]} notices
 * @property {{rule: string, state: string, reason: string}[]} coverage
 * @property {{path: string, format: string, engine: ?string, events: number}[]} inputs
 * @property {[number, number]} tolerance how far two equal values may differ: absolute, and relative
 * @property {Finding[]} findings
 * @property {Match[]} matches
 * @property {string[]} phrases recurring text, to which fixes, paths, notes and steps refer
 *
 * @typedef {{finding: Finding, occurrence: Occurrence}} Choice
 * @typedef {{time: number, stream: Stream, line: number, words: string}} Step
 */

/** @type {Outcome} */
const outcome = JSON.parse(byId("data").textContent ?? "");

/** @param {Match} match @param {Key} key @returns {Step[]} */
function stepsOf(match, key) {
  const steps = [];
  for (let i = 0; i < key.steps.length; i += 4) {
    const [time, stream, line, phrase] = key.steps.slice(i, i + 4);
    steps.push({ time, stream: match.streams[stream], line, words: outcome.phrases[phrase] });
  }
  return steps;
}

/** When a key's round trip was over. @param {Key} key */
function endOf(key) {
  return key.legs.reduce((end, leg) => Math.max(end, leg.to), key.resolved ?? key.at);
}

/** @param {Occurrence} occurrence @returns {?Key} */
function keyOf(occurrence) {
  return outcome.matches[occurrence.match].keys[occurrence.keyIndex] ?? null;
}

/** Without a clock, a finding is placed by its key. @param {Occurrence} occurrence @returns {?number} */
function timeOf(occurrence) {
  return occurrence.time ?? keyOf(occurrence)?.at ?? null;
}

/** The index of the stream whose lanes show it, or -1. @param {Occurrence} occurrence */
function clientOf(occurrence) {
  const { streams } = outcome.matches[occurrence.match];
  const named = streams.findIndex((stream) => stream.isClient && stream.name === occurrence.client);
  return named >= 0 ? named : (keyOf(occurrence)?.client ?? -1);
}

/** @param {Occurrence} occurrence @returns {Occurrence["severity"]|"baselined"} */
function toneOf(occurrence) {
  return occurrence.baselined ? "baselined" : occurrence.severity;
}

/** How many of the sorted times are at or before this one. @param {number[]} times @param {number} time */
function countUpTo(times, time) {
  let [low, high] = [0, times.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (times[middle] <= time) low = middle + 1;
    else high = middle;
  }
  return low;
}
