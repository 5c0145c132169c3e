package gastrace.testdata;

import gastrace.testdata.engine.Machine;
import gastrace.testdata.engine.World;
import gastrace.testdata.output.Capture;
import gastrace.testdata.output.EngineLog;
import gastrace.testdata.output.FullCapture;
import gastrace.testdata.output.LogFile;
import gastrace.testdata.output.RecorderCapture;
import gastrace.testdata.output.TextFile;
import gastrace.testdata.scenario.Form;
import gastrace.testdata.scenario.Scenario;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** The files of one match, and the writer on each machine. */
final class TraceFiles implements Closeable {
  private final Path folder;
  private final List<Path> paths = new ArrayList<>();
  private final List<TextFile> files = new ArrayList<>();

  TraceFiles(Path folder) throws IOException {
    this.folder = Files.createDirectories(folder);
  }

  void attach(World world, Form form, Scenario scenario) {
    form.requireRoomFor(scenario);
    if (form == Form.EDITOR_LOG) {
      LogFile log = new LogFile(open("editor.log"), world.server, true, scenario);
      world.machines.forEach(machine -> machine.attach(EngineLog.of(log, machine)));
      return;
    }
    Consumer<Machine> start =
        form == Form.LOGS
            ? machine -> attachLog(machine, scenario)
            : machine -> attachCapture(machine, form);
    world.machines.stream().filter(Machine::isRunning).forEach(start);
    world.gameMode.onStart(start);
  }

  /** A log lasts as long as its process. */
  private void attachLog(Machine machine, Scenario scenario) {
    String name = machine.name + ".log";
    if (!paths.contains(folder.resolve(name))) {
      machine.attach(EngineLog.of(new LogFile(open(name), machine, false, scenario), machine));
    }
  }

  /** Each world has a capture, and each map after the first a folder. */
  private void attachCapture(Machine machine, Form form) {
    if (machine.isInWorld()) {
      int map = machine.world.gameMode.mapNumber();
      TextFile file =
          open((map == 1 ? "" : "map-" + map + "/") + Capture.streamName(machine) + ".jsonl");
      machine.attach(
          form == Form.RECORDER
              ? new RecorderCapture(file, machine)
              : new FullCapture(file, machine, form == Form.CAPTURE_WITH_CUE_KEYS));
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

  private TextFile open(String name) {
    Path path = folder.resolve(name);
    try {
      Files.createDirectories(path.getParent());
      TextFile file = new TextFile(path);
      paths.add(path);
      files.add(file);
      return file;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() throws IOException {
    for (TextFile file : files) {
      file.close();
    }
  }
}
