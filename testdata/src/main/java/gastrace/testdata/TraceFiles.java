package gastrace.testdata;

import gastrace.testdata.engine.Machine;
import gastrace.testdata.engine.World;
import gastrace.testdata.output.EngineLog;
import gastrace.testdata.output.FullCapture;
import gastrace.testdata.output.LogFile;
import gastrace.testdata.output.RecorderCapture;
import gastrace.testdata.output.TextFile;
import gastrace.testdata.scenario.Form;
import gastrace.testdata.scenario.Scenario;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The files of one match, and the writer on each machine. */
final class TraceFiles implements Closeable {
  private final Path folder;
  private final List<Path> paths = new ArrayList<>();
  private final List<TextFile> files = new ArrayList<>();

  TraceFiles(Path folder) throws IOException {
    this.folder = Files.createDirectories(folder);
  }

  void attach(World world, Form form, Scenario scenario) throws IOException {
    if (form == Form.EDITOR_LOG) {
      LogFile log = new LogFile(open("editor.log"), world.server, true, scenario);
      world.machines.forEach(machine -> machine.attach(EngineLog.of(log, machine)));
      return;
    }
    for (Machine machine : world.machines) {
      TextFile file = open(machine.name + (form == Form.LOGS ? ".log" : ".jsonl"));
      machine.attach(
          switch (form) {
            case LOGS -> EngineLog.of(new LogFile(file, machine, false, scenario), machine);
            case RECORDER -> new RecorderCapture(file, machine);
            default -> new FullCapture(file, machine, form == Form.CAPTURE_WITH_CUE_KEYS);
          });
    }
  }

  List<Path> paths() {
    return List.copyOf(paths);
  }

  long size() {
    long size = 0;
    for (TextFile file : files) {
      size += file.size();
    }
    return size;
  }

  private TextFile open(String name) throws IOException {
    Path path = folder.resolve(name);
    TextFile file = new TextFile(path);
    paths.add(path);
    files.add(file);
    return file;
  }

  @Override
  public void close() throws IOException {
    for (TextFile file : files) {
      file.close();
    }
  }
}
