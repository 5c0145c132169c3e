package gastrace.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import gastrace.cli.report.JsonStyle;
import gastrace.parsers.redact.Pseudonyms;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;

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
    StringWriter text = new StringWriter();
    try (JsonGenerator json = JsonStyle.REPORT.generator(text).useDefaultPrettyPrinter()) {
      json.writeStartObject();
      json.writeNumberField("version", 1);
      json.writeObjectFieldStart("names");
      for (Map.Entry<String, String> name : names.table().entrySet()) {
        json.writeStringField(name.getKey(), name.getValue());
      }
      json.writeEndObject();
      json.writeEndObject();
    }
    file.write(new ByteArrayInputStream((text + "\n").getBytes(UTF_8)));
  }
}
