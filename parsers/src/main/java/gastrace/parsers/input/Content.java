package gastrace.parsers.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What a file holds, judged by its first bytes. */
enum Content {
  GZIP,
  ZIP,
  /** An archive of a kind that we cannot open. */
  OTHER_ARCHIVE,
  BINARY,
  TEXT;

  static final int HEAD_BYTES = 8192;
  static final String BINARY_PROBLEM = "this is binary data, not a log or a capture";

  /** A CI job may print a whole build before the engine starts. */
  static final int SEARCH_BYTES = 4 << 20;

  /** More engine lines than a bug report would quote. */
  private static final int CONVINCING_LINES = 20;

  private static final int LINE_START_CHARS = 400;
  private static final byte[] NULS = new byte[HEAD_BYTES];
  private static final int TAR_MAGIC_OFFSET = 257;

  /** 7z, RAR, xz, zstd and bzip2. */
  private static final List<String> OTHER_ARCHIVES =
      List.of("7z\274\257", "Rar!\032", "\3757zXZ", "(\265/\375", "BZh91AY");

  private static final List<String> BINARIES = List.of("\211PNG", "\377\330\377", "%PDF-", "MDMP");

  private static final Pattern JSON_START = Pattern.compile("(?:\\[\\s*+)?\\{");
  private static final Pattern EVENT_FIELD = Pattern.compile("\"ev\"\\s*+:\\s*+\"");
  private static final Pattern LOG_START = Pattern.compile("Log file open,|-++ Gauntlet Test -");
  private static final Pattern ENGINE_LINE =
      Pattern.compile(
          "\\[\\d{4}\\.\\d\\d\\.\\d\\d-\\d\\d\\.\\d\\d\\.\\d\\d:\\d{3}"
              + "|(?:^\\s*+|\\] ?|[:|Z] ++|\\t|\\d\\d ++|\\dm)Log[A-Z]\\w*+: ");
  private static final Pattern ENGINE_JSON =
      Pattern.compile("\"(?:message|log)\": ?\"[^\"]*?Log[A-Z]\\w*+: |\"Category\": ?\"Log");

  /** Our own reports may quote the engine. */
  private static final Pattern REPORT_START =
      Pattern.compile(
          "<|\\{\\s*+\"(?:rule|version|\\$schema)\"|##teamcity\\[|(?:error|warning|note|baselined)\\["
              + "|rule,severity,|::(?:error|warning|notice) ");

  /** The first block that is not all NULs, or else the last one read. */
  private static byte[] head(InputStream in) throws IOException {
    byte[] head = in.readNBytes(HEAD_BYTES);
    for (int read = 0;
        read < Limits.MAX_LEADING_NULS && Arrays.equals(head, NULS);
        read += HEAD_BYTES) {
      byte[] next = in.readNBytes(HEAD_BYTES);
      if (next.length == 0) {
        break;
      }
      head = next;
    }
    return head;
  }

  static Content of(InputStream in) throws IOException {
    byte[] head = head(in);
    String raw = new String(head, ISO_8859_1);
    if (raw.startsWith("\037\213")) {
      return GZIP;
    } else if (raw.startsWith("PK\003\004") || raw.startsWith("PK\005\006")) {
      return ZIP;
    } else if (OTHER_ARCHIVES.stream().anyMatch(raw::startsWith)
        || (raw.startsWith("ustar", TAR_MAGIC_OFFSET) && head[TAR_MAGIC_OFFSET - 1] == 0)) {
      return OTHER_ARCHIVE;
    } else if (BINARIES.stream().anyMatch(raw::startsWith)) {
      return BINARY;
    }
    byte[] text = Utf8Stream.of(new ByteArrayInputStream(head)).readAllBytes();
    return isBinary(text) || (isBinary(head) && isHardlyAscii(text)) ? BINARY : TEXT;
  }

  /** Any bytes at all can be read as UTF-16, but a log in any language is full of ASCII. */
  private static boolean isHardlyAscii(byte[] text) {
    return IntStream.range(0, text.length).filter(i -> text[i] >= 0).count() < text.length / 64;
  }

  /** Whether this is a control code that neither text nor terminal output holds. */
  static boolean isBinaryByte(int value) {
    return value < ' ' && (value < 7 || value > '\r') && value != 0x1B;
  }

  private static boolean isBinary(byte[] text) {
    int length = text.length;
    while (length > 0 && text[length - 1] == 0) {
      length--;
    }
    int controls = 0;
    for (int i = 0; i < length; i++) {
      boolean continuesPadding = i > 1 && (text[i] | text[i - 1] | text[i - 2]) == 0;
      controls += isBinaryByte(text[i] & 0xFF) && !continuesPadding ? 1 : 0;
    }
    return (length == 0 && text.length > 0) || (controls > 1 && controls * 32 > length);
  }

  /** Whether text that nobody named is an engine log or a capture. */
  static boolean isTrace(InputStream raw) throws IOException {
    InputStream in = Utf8Stream.of(raw);
    String head = new String(head(in), ISO_8859_1).replace("\357\273\277", "").replace("\0", "");
    String start = head.stripLeading();
    if (LOG_START.matcher(start).lookingAt()
        || (JSON_START.matcher(start).lookingAt() && EVENT_FIELD.matcher(start).find())) {
      return true;
    }
    return !REPORT_START.matcher(start).lookingAt()
        && (hasEngineLines(head)
            || hasEngineLines(head + new String(in.readNBytes(SEARCH_BYTES), ISO_8859_1)));
  }

  private static boolean hasEngineLines(String text) {
    int lines = 0;
    int engineLines = 0;
    Iterator<String> each = text.lines().filter(line -> !line.isBlank()).iterator();
    while (each.hasNext() && engineLines < CONVINCING_LINES) {
      String line = each.next();
      String start = line.substring(0, Math.min(line.length(), LINE_START_CHARS));
      lines++;
      engineLines += isEngineLine(start) ? 1 : 0;
    }
    return engineLines == CONVINCING_LINES || (engineLines > 0 && engineLines * 2 >= lines);
  }

  private static boolean isEngineLine(String line) {
    // The plain searches spare megabytes of unrelated text the patterns.
    return (line.contains("Log") || line.contains("[2"))
        && (ENGINE_LINE.matcher(line).find() || ENGINE_JSON.matcher(line).find());
  }
}
