/** Which occurrences the list, the stepper and the timeline show. */
class Filter {
  /** From the most severe. */
  static TONES = ["error", "warning", "note", "baselined"];

  /** @type {Map<Finding, Occurrence[]>} */
  admitted = new Map();

  /**
   * @param {string} text words that must all occur. A client's name stands for that client alone
   * @param {?{match: Match, client: number}} only
   */
  constructor(text, only) {
    const words = text.toLowerCase().split(" ").filter(Boolean);
    const clients = outcome.matches
      .flatMap((match) => match.streams.filter((stream) => stream.isClient))
      .map((stream) => stream.name.toLowerCase());
    /** @param {Finding} finding @param {Occurrence} one */
    const admits = ({ rule, subject, cause }, one) => {
      const match = outcome.matches[one.match];
      if (only && (match !== only.match || clientOf(one) !== only.client)) return false;
      const client = match.streams[clientOf(one)]?.name.toLowerCase();
      const all = [toneOf(one), rule, subject, cause, client, one.actor, one.ability, one.message]
        .join(" ")
        .toLowerCase();
      return words.every((word) => (clients.includes(word) ? word === client : all.includes(word)));
    };
    for (const finding of outcome.findings) {
      this.admitted.set(
        finding,
        finding.occurrences.filter((one) => admits(finding, one)),
      );
    }
  }

  /** @param {Finding} finding */
  occurrencesOf(finding) {
    return this.admitted.get(finding) ?? [];
  }

  /** @param {Choice} choice */
  admits({ finding, occurrence }) {
    return this.occurrencesOf(finding).includes(occurrence);
  }

  /** Each finding that is left, with the worst of its occurrences that are. @returns {Choice[]} */
  headlines() {
    /** @param {Occurrence} one */
    const rank = (one) => Filter.TONES.indexOf(toneOf(one));
    const headlines = [...this.admitted].flatMap(([finding, left]) => {
      const worst = finding.occurrences[finding.worst];
      const occurrence = left.includes(worst) ? worst : [...left].sort((a, b) => rank(a) - rank(b))[0];
      return occurrence ? [{ finding, occurrence }] : [];
    });
    return headlines.sort((a, b) => rank(a.occurrence) - rank(b.occurrence));
  }
}
