package gastrace.cli.report.html;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.StringJoiner;

/** The page with its style and scripts inlined, in two halves that go round the data. */
record PageTemplate(String beforeData, String afterData) {
  /** They share one scope, and run in this order. */
  static final List<String> SCRIPTS =
      List.of(
          "data.js",
          "words.js",
          "viewport.js",
          "surface.js",
          "ruler.js",
          "lanes.js",
          "plots.js",
          "gestures.js",
          "timeline.js",
          "choices.js",
          "filter.js",
          "address.js",
          "shortcuts.js",
          "summary.js",
          "findings.js",
          "details.js",
          "main.js");

  private static final String DATA = "{{data}}";

  static PageTemplate assemble() throws IOException {
    String style = resource("page.css");
    StringJoiner parts = new StringJoiner("\n", "\"use strict\";\n", "");
    for (String name : SCRIPTS) {
      parts.add(resource(name));
    }
    String script = parts.toString();
    String page =
        resource("page.html")
            .replace("{{style-hash}}", hash(style))
            .replace("{{script-hash}}", hash(script))
            .replace("{{style}}", style)
            .replace("{{script}}", script);
    int data = page.indexOf(DATA);
    return new PageTemplate(page.substring(0, data), page.substring(data + DATA.length()));
  }

  /** A browser turns CRLF into LF before it checks a hash. */
  private static String resource(String name) throws IOException {
    try (InputStream in = requireNonNull(PageTemplate.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
    }
  }

  private static String hash(String source) {
    try {
      return "sha256-"
          + Base64.getEncoder()
              .encodeToString(MessageDigest.getInstance("SHA-256").digest(source.getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java runtime has SHA-256", e);
    }
  }
}
