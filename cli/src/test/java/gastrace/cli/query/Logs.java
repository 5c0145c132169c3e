package gastrace.cli.query;

import gastrace.testdata.script.Scripted;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** A client's and a server's scripted log, whose clocks are 950 s apart. */
final class Logs extends Scripted<Logs> {
  Logs(String script) {
    super(script, true);
  }

  @Override
  protected Logs self() {
    return this;
  }

  String writeTo(Path folder) throws IOException {
    for (Map.Entry<String, byte[]> file : files().entrySet()) {
      Files.write(folder.resolve(file.getKey() + ".log"), file.getValue());
    }
    return folder.toString();
  }
}
