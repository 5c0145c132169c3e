package gastrace.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.PrettyPrinter;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.core.util.Separators.Spacing;
import gastrace.cli.gate.Baseline;
import gastrace.cli.gate.RuleSet;
import gastrace.cli.report.JsonFindings;
import gastrace.cli.report.JsonStyle;
import gastrace.parsers.capture.CaptureFields.RawJson;
import gastrace.parsers.capture.JsonObject;
import gastrace.parsers.input.Utf8Stream;
import gastrace.rules.engine.RuleInfo;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Reads and writes a baseline: sorted and one entry a line, so that its changes diff well. */
final class BaselineFile {
  private static final int VERSION = 1;

  private BaselineFile() {}

  static Baseline read(Path file) {
    JsonFile root = JsonFile.read(file);
    if (root.optional("baseline").isEmpty()) {
      throw root.error("this is not a baseline; --write-baseline makes one");
    }
    if (root.required("version").count() != VERSION) {
      throw root.required("version").error("this gastrace reads only version 1 of the baseline");
    }
    List<String> rules = RuleSet.BUILT_IN.names();
    List<Baseline.Entry> entries = new ArrayList<>();
    for (JsonFile item : root.only(List.of("version", "baseline")).required("baseline").items()) {
      item.only(List.of("rule", "subject", "cause", "ability", "severity"));
      // A project may have taken its own rule out of the config since.
      String rule = item.required("rule").text();
      entries.add(
          new Baseline.Entry(
              rule.startsWith(RuleInfo.PROJECT_PREFIX) ? rule : item.known("rule", rule, rules),
              item.required("subject").text(),
              item.required("cause").text(),
              item.optional("ability").map(JsonFile::filledText).orElse(null),
              item.required("severity").severity()));
    }
    return new Baseline(entries);
  }

  /** Whether writing over this file would lose nothing but a baseline, even a damaged one. */
  static boolean mayReplace(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      return true;
    }
    try (InputStream in = Utf8Stream.of(Files.newInputStream(file))) {
      String head = new String(in.readNBytes(4096), UTF_8);
      return head.isBlank() || Pattern.compile("\"baseline\"\\s*:\\s*\\[").matcher(head).find();
    }
  }

  static String text(Baseline baseline) throws IOException {
    List<RawJson> lines = new ArrayList<>();
    for (Baseline.Entry entry : baseline.entries()) {
      lines.add(new RawJson(JsonStyle.REPORT.text(JsonFindings.of(entry), null)));
    }
    DefaultIndenter indent = new DefaultIndenter("  ", "\n");
    Separators separators =
        Separators.createDefaultInstance()
            .withObjectFieldValueSpacing(Spacing.AFTER)
            .withArrayEmptySeparator("\n  ");
    PrettyPrinter layout =
        new DefaultPrettyPrinter(separators).withObjectIndenter(indent).withArrayIndenter(indent);
    return JsonStyle.REPORT.text(JsonObject.of("version", VERSION).and("baseline", lines), layout)
        + "\n";
  }
}
