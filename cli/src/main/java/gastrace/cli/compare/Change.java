package gastrace.cli.compare;

import java.util.Locale;

/** What became of a finding or a measure, in the order of a report. */
enum Change {
  NEW,
  WORSE,
  FIXED,
  BETTER,
  NOT_EXERCISED,
  SAME;

  String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  String words() {
    return label().replace('-', ' ');
  }

  boolean isRegression() {
    return this == NEW || this == WORSE;
  }
}
