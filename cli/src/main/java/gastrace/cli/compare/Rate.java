package gastrace.cli.compare;

/** How often something happened, and how often it could have. One chance may give several. */
record Rate(long count, long chances) {
  /** 0 without chances. */
  double share() {
    return chances == 0 ? 0 : (double) count / chances;
  }
}
