package gastrace.cli.compare;

import gastrace.parsers.event.Labelled;

/** What became of a finding or a measure, in the order of a report. */
enum Change implements Labelled {
  NEW,
  WORSE,
  FIXED,
  BETTER,
  NOT_EXERCISED,
  SAME;

  String words() {
    return label().replace('-', ' ');
  }

  boolean isRegression() {
    return this == NEW || this == WORSE;
  }
}
