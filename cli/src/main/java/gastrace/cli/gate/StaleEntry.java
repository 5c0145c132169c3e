package gastrace.cli.gate;

/**
 * A baseline entry that matched no finding.
 *
 * @param checked whether its rule had full coverage; if not, the bug may well be there still
 */
public record StaleEntry(Baseline.Entry entry, boolean checked) {
  public String sentence() {
    return "baseline entry "
        + entry.rule()
        + " "
        + entry.subject()
        + " ("
        + entry.cause()
        + ") "
        + (checked ? "no longer fires" : "did not fire, but its rule was not fully checked");
  }
}
