package gastrace.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import gastrace.cli.gate.Baseline;
import gastrace.cli.report.JsonFindings;
import gastrace.cli.report.JsonStyle;
import gastrace.parsers.input.Utf8Stream;
import gastrace.rules.checks.Catalog;
import gastrace.rules.engine.RuleInfo;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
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
    List<String> rules = Catalog.infos().stream().map(RuleInfo::name).toList();
    List<Baseline.Entry> entries = new ArrayList<>();
    for (JsonFile item : root.only(List.of("version", "baseline")).required("baseline").items()) {
      item.only(List.of("rule", "subject", "cause", "severity"));
      entries.add(
          new Baseline.Entry(
              item.known("rule", item.required("rule").text(), rules),
              item.required("subject").text(),
              item.required("cause").text(),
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

  static byte[] bytes(Baseline baseline) throws IOException {
    StringWriter text = new StringWriter();
    JsonGenerator json = JsonStyle.REPORT.generator(text);
    json.writeRaw("{\n  \"version\": " + VERSION + ",\n  \"baseline\": [");
    String separator = "\n    ";
    for (Baseline.Entry entry : baseline.entries()) {
      json.writeRaw(separator);
      json.writeStartObject();
      JsonFindings.writeFields(json, entry);
      json.writeEndObject();
      separator = ",\n    ";
    }
    json.writeRaw("\n  ]\n}\n");
    json.flush();
    return text.toString().getBytes(UTF_8);
  }
}
