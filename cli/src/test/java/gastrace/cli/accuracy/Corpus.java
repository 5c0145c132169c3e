package gastrace.cli.accuracy;

import gastrace.testdata.Simulation;
import gastrace.testdata.scenario.Form;
import gastrace.testdata.scenario.Scenario;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;

/** Writes simulated matches of every form, whole and in part, for {@link Snapshot} to read. */
public final class Corpus {
  private static final int SECONDS = 20;
  private static final int FAULTS_PER_MINUTE = 30;

  private enum Shape {
    WHOLE,
    CLIENT_ONLY,
    SERVER_ONLY,
    CUT,
    UNTIMED,
    MIXED_FORMS
  }

  private Corpus() {}

  /** Takes a folder, and how many matches to write into it. */
  public static void main(String[] arguments) throws IOException {
    Form[] forms = Form.values();
    Shape[] shapes = Shape.values();
    for (int seed = 0; seed < Integer.parseInt(arguments[1]); seed++) {
      Form form = forms[seed % forms.length];
      int round = seed / forms.length;
      Shape shape = round % 2 == 0 ? Shape.WHOLE : shapes[round / 2 % shapes.length];
      Path folder =
          Path.of(arguments[0], String.format(Locale.ROOT, "%03d-%s-%s", seed, form, shape));
      Scenario scenario = Matches.numbered(seed, SECONDS).withFaultsPerMinute(FAULTS_PER_MINUTE);
      List<Path> files = Simulation.run(scenario, form, Files.createDirectories(folder)).files();
      if (files.size() > 1 || shape == Shape.CUT || shape == Shape.UNTIMED) {
        reshape(shape, files, scenario, form);
      }
    }
  }

  /** The server's file is the first. */
  private static void reshape(Shape shape, List<Path> files, Scenario scenario, Form form)
      throws IOException {
    Path server = files.get(0);
    List<Path> clients = files.subList(1, files.size());
    switch (shape) {
      case WHOLE -> {}
      case CLIENT_ONLY -> Files.delete(server);
      case SERVER_ONLY -> delete(clients);
      case CUT ->
          rewrite(
              files.get((int) (scenario.seed() % files.size())),
              text -> text.substring(0, text.length() * 2 / 3));
      case UNTIMED -> {
        for (Path file : files) {
          rewrite(file, text -> text.replaceAll("(?m)^\\[[^]]*]\\[[^]]*]|\"t\":[-\\d.E]+,", ""));
        }
      }
      case MIXED_FORMS -> {
        Files.delete(server);
        List<Path> others =
            Simulation.run(
                    scenario, form == Form.LOGS ? Form.CAPTURE : Form.LOGS, server.getParent())
                .files();
        delete(others.subList(1, others.size()));
      }
    }
  }

  private static void delete(List<Path> files) throws IOException {
    for (Path file : files) {
      Files.delete(file);
    }
  }

  private static void rewrite(Path file, UnaryOperator<String> change) throws IOException {
    Files.writeString(file, change.apply(Files.readString(file)));
  }
}
