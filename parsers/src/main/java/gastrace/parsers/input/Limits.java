package gastrace.parsers.input;

/** The bounds past which an input is refused. Each is well above real use. */
public final class Limits {
  /** Bytes in one line, as UTF-8. */
  public static final int MAX_LINE_BYTES = 16 << 20;

  /** NULs before a file's text, as a crash or a rotation of the log leaves them. */
  public static final int MAX_LEADING_NULS = 32 << 20;

  /** Objects and arrays inside each other. */
  public static final int MAX_JSON_DEPTH = 64;

  /** Prediction keys that are unresolved at one time. */
  public static final int MAX_OPEN_KEYS = 200_000;

  /** Layers of zip and gzip around one file. */
  public static final int MAX_ARCHIVE_DEPTH = 8;

  /** Files, folders and archive entries looked at in one run. */
  public static final int MAX_ENTRIES = 100_000;

  /** Even one line repeated for ever deflates only about 300 to 1. */
  public static final int MAX_EXPANSION_RATIO = 500;

  /** Up to this size, any ratio is harmless. */
  public static final long FREE_EXPANSION_BYTES = 64L << 20;

  /** Bytes that one archive or pipe may yield. */
  public static final long MAX_EXPANDED_BYTES = 256L << 30;

  private Limits() {}
}
