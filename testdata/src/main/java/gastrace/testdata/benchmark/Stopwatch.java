package gastrace.testdata.benchmark;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** Runs whole processes in turn under GNU time, so that a change in load falls on all of them. */
record Stopwatch(Path scratch, int runs) {
  /**
   * @param exits the exit codes of a run that did its work
   */
  record Job(List<String> command, Set<Integer> exits) {
    Job(List<String> command) {
      this(command, Set.of(0));
    }
  }

  /** Wall and CPU seconds, and the peak resident size. */
  record Cost(double wall, double cpu, double mebibytes) {}

  /** Each job's median cost. */
  List<Cost> medians(Job... jobs) throws IOException, InterruptedException {
    List<List<Cost>> costs = Stream.of(jobs).<List<Cost>>map(job -> new ArrayList<>()).toList();
    for (int run = 0; run < runs; run++) {
      for (int i = 0; i < jobs.length; i++) {
        costs.get(i).add(once(jobs[i]));
      }
    }
    return costs.stream()
        .map(
            each ->
                new Cost(
                    median(each, Cost::wall),
                    median(each, Cost::cpu),
                    median(each, Cost::mebibytes)))
        .toList();
  }

  Cost once(Job job) throws IOException, InterruptedException {
    Path usage = scratch.resolve("usage");
    List<String> command =
        new ArrayList<>(List.of("time", "-q", "-f", "%U %S %M", "-o", usage.toString()));
    command.addAll(job.command());
    ProcessBuilder process =
        new ProcessBuilder(command)
            .redirectOutput(output().toFile())
            .redirectError(Redirect.INHERIT);
    long start = System.nanoTime();
    int exit = process.start().waitFor();
    double wall = (System.nanoTime() - start) / 1e9;
    if (!job.exits().contains(exit) || Files.size(output()) == 0) {
      throw new IOException(
          String.join(" ", job.command()) + " failed or printed nothing: exit code " + exit);
    }
    double[] fields =
        Stream.of(Files.readString(usage).strip().split(" "))
            .mapToDouble(Double::parseDouble)
            .toArray();
    return new Cost(wall, fields[0] + fields[1], fields[2] / 1024);
  }

  /** The file that holds what the last job printed. */
  Path output() {
    return scratch.resolve("output");
  }

  private static double median(List<Cost> costs, ToDoubleFunction<Cost> figure) {
    double[] sorted = costs.stream().mapToDouble(figure).sorted().toArray();
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }
}
