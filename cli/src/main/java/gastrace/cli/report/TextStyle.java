package gastrace.cli.report;

/**
 * How the text report is written.
 *
 * @param all whether it leaves nothing out
 */
public record TextStyle(boolean colour, boolean all) {
  /** How many of a list to show. */
  int limit(int usual) {
    return all ? Integer.MAX_VALUE : usual;
  }
}
