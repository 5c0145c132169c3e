package gastrace.cli.command;

import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import gastrace.cli.report.JsonStyle;
import gastrace.parsers.capture.JsonObject;
import gastrace.parsers.redact.Pseudonyms;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;

/** The private table of a redacted extract: the original of each stand-in. */
record NameMapFile(OutputFile file) {

  /** An existing table is carried on, so that a name keeps its stand-in from run to run. */
  void readInto(Pseudonyms names) {
    if (!Files.isRegularFile(file.path())) {
      return;
    }
    JsonFile root = JsonFile.read(file.path()).only(List.of("version", "names"));
    if (root.required("version").count() != 1) {
      throw root.error("this gastrace reads only version 1 of a name map");
    }
    root.required("names")
        .fields()
        .forEach(
            (standIn, original) -> {
              if (!names.adopt(standIn, original.text())) {
                throw original.error(
                    "\""
                        + standIn
                        + "\" is not a name that gastrace gives, or its original already has another");
              }
            });
  }

  void write(Pseudonyms names) throws IOException {
    JsonObject table = JsonObject.of("version", 1).and("names", names.table());
    file.write(JsonStyle.REPORT.text(table, new DefaultPrettyPrinter()) + "\n");
  }
}
