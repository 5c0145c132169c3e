package gastrace.cli.compare;

/** What became of one measure. */
record MeasureChange(Measure.Pair pair, Change change, boolean tooFew) {
  /** 1.7% -> 4.1%. */
  String values() {
    return pair.measure().format(pair.before()) + " -> " + pair.measure().format(pair.after());
  }

  String title() {
    return pair.measure().heading()
        + " of "
        + (pair.ability() == null ? "all abilities" : pair.ability());
  }

  String cell() {
    return values() + (tooFew ? " ?" : change == Change.SAME ? "" : " " + change.label());
  }
}
