package gastrace.cli.compare;

/**
 * The evidence that one figure rose or fell.
 *
 * @param least the lowest probability that samples like these could have given
 */
record Difference(Tail rise, Tail fall, double least) {
  static final Difference UNTESTED = new Difference(Tail.UNTESTED, Tail.UNTESTED, 1);
}
