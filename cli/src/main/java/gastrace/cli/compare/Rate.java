package gastrace.cli.compare;

import java.util.List;

/** How often something happened, and how often it could have. One chance may give several. */
record Rate(long count, long chances) {
  static Rate sum(List<Rate> rates) {
    return new Rate(
        rates.stream().mapToLong(Rate::count).sum(), rates.stream().mapToLong(Rate::chances).sum());
  }

  /** 0 without chances. */
  double share() {
    return chances == 0 ? 0 : (double) count / chances;
  }
}
