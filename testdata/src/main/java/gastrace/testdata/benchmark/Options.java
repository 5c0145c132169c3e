package gastrace.testdata.benchmark;

import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The benchmark's command line.
 *
 * @param keep where inputs are kept for the next run, or null to delete each after use
 * @param against the launcher of another build, to be timed in turn with this one
 */
record Options(
    int megabytes, int runs, Set<Part> parts, @Nullable Path keep, @Nullable Path against) {
  enum Part {
    LOGS,
    CAPTURES,
    MATCHES,
    MEMORY,
    START,
    GROWTH
  }

  static final String USAGE =
      """
      usage: testdata/benchmark [OPTION...]
        --megabytes N   the size of the logs, and of the captures (500)
        --runs N        take the median of this many runs (3)
        --only PARTS    some of logs,captures,matches,memory,start,growth
        --keep FOLDER   keep the inputs there, and use those that are there already
        --against FILE  also time the launcher of another build on the logs and captures
      memory also reads ten times the size. growth reads a tenth of it, and four tenths.
      Needs mawk, jq and GNU time. Exits 1 if a figure misses what it must reach, 2 if it cannot run.""";

  static Options parse(List<String> args) {
    int megabytes = 500;
    int runs = 3;
    Set<Part> parts = EnumSet.allOf(Part.class);
    Path keep = null;
    Path against = null;
    for (int i = 0; i < args.size(); i += 2) {
      String option = args.get(i);
      if (i + 1 == args.size()) {
        throw new IllegalArgumentException(option + " is not an option with a value");
      }
      String value = args.get(i + 1);
      switch (option) {
        case "--megabytes" -> megabytes = positive(option, value);
        case "--runs" -> runs = positive(option, value);
        case "--only" -> parts = parts(value);
        case "--keep" -> keep = Path.of(value);
        case "--against" -> against = Path.of(value);
        default -> throw new IllegalArgumentException("unknown option " + option);
      }
    }
    return new Options(megabytes, runs, parts, keep, against);
  }

  private static int positive(String option, String value) {
    if (!value.matches("[1-9][0-9]{0,5}")) {
      throw new IllegalArgumentException(option + " takes a number from 1 to 999999");
    }
    return Integer.parseInt(value);
  }

  private static Set<Part> parts(String names) {
    Set<Part> parts = EnumSet.noneOf(Part.class);
    for (String name : names.split(",", -1)) {
      parts.add(
          Stream.of(Part.values())
              .filter(part -> part.name().equalsIgnoreCase(name))
              .findFirst()
              .orElseThrow(() -> new IllegalArgumentException("unknown part '" + name + "'")));
    }
    return parts;
  }
}
