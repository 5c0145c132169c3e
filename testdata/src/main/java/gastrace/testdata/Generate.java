package gastrace.testdata;

import gastrace.testdata.scenario.AbilityNames;
import gastrace.testdata.scenario.EngineVersion;
import gastrace.testdata.scenario.Extra;
import gastrace.testdata.scenario.Fault;
import gastrace.testdata.scenario.Form;
import gastrace.testdata.scenario.GameStyle;
import gastrace.testdata.scenario.Network;
import gastrace.testdata.scenario.Scenario;
import gastrace.testdata.scenario.Truth;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The simulator's command line. */
public final class Generate {
  private static final String USAGE =
      """
      usage: Generate FOLDER [OPTION...]
        --form capture|capture-with-cue-keys|recorder|logs|editor-log
        --demo                 the demo match; takes only --form and --truth
        --seed N  --clients N  --seconds N  --first-key N  --listen
        --megabytes N          play until the files hold this much
        --engine 5.3|5.4.1|5.4|5.5|5.6|5.7
        --names blueprint|cpp|cpp-packaged
        --with all|messy|NAME,NAME...  of chatter, early-signals, client-hitches,
                               server-hitches, lag-spikes, disconnects, late-joins, travel,
                               relevancy, regeneration, destroyed-targets, unkeyed-effects
        --style arena|coop|shooter|rpg
        --network lan|typical|poor
        --faults all|core|NAME,NAME...  --faults-per-minute N
        --filler               pad logs with other categories, to 30% ability lines
        --truth                print each truth, tab-separated""";

  private Scenario scenario = Scenario.of(1);
  private Form form = Form.CAPTURE;
  private long enoughBytes = Long.MAX_VALUE;
  private Set<Fault> namedFaults = Set.of();
  private boolean demo;
  private boolean printTruth;

  private Generate() {}

  public static void main(String[] args) {
    System.exit(run(List.of(args), System.out, System.err));
  }

  /** Returns the exit code: 0, or 2 for wrong usage or a folder that cannot be written. */
  static int run(List<String> args, PrintStream out, PrintStream err) {
    Generate generate = new Generate();
    Path folder;
    try {
      folder = generate.parse(new ArrayDeque<>(args));
    } catch (IllegalArgumentException e) {
      err.println("error: " + e.getMessage());
      err.println(USAGE);
      return 2;
    }
    try {
      Outcome outcome = generate.write(folder, out);
      err.println(
          "wrote "
              + outcome.files().size()
              + " files with "
              + outcome.clientKeys()
              + " client keys to "
              + folder);
      return 0;
    } catch (IOException | UncheckedIOException e) {
      err.println("error: cannot write to " + folder + ": " + e);
      return 2;
    }
  }

  private Path parse(Deque<String> args) {
    if (args.isEmpty() || args.element().startsWith("--")) {
      throw new IllegalArgumentException("the first argument must be a folder");
    }
    Path folder = Path.of(args.remove());
    Scenario defaults = scenario;
    while (!args.isEmpty()) {
      String option = args.remove();
      switch (option) {
        case "--demo" -> demo = true;
        case "--truth" -> printTruth = true;
        case "--listen" -> scenario = scenario.withListenServer(true);
        case "--filler" -> scenario = scenario.withFiller(true);
        default -> set(option, args.isEmpty() ? "" : args.remove());
      }
    }
    if (demo && !scenario.equals(defaults)) {
      throw new IllegalArgumentException("--demo takes only --form and --truth");
    }
    form.requireRoomFor(scenario);
    for (Fault fault : namedFaults) {
      if (!scenario.plantedFaults().contains(fault)) {
        throw new IllegalArgumentException(
            "--faults: " + spelling(fault) + " needs " + lacking(fault));
      }
    }
    return folder;
  }

  private String lacking(Fault fault) {
    Scenario fitted = fault.fittedInto(scenario);
    return fitted.extras().stream()
        .filter(extra -> !scenario.has(extra))
        .map(extra -> "--with " + spelling(extra))
        .findAny()
        .orElse("--engine " + fitted.engine().number());
  }

  private void set(String option, String value) {
    try {
      switch (option) {
        case "--form" -> form = named(Form.class, value);
        case "--seed" -> scenario = scenario.withSeed(Long.parseLong(value));
        case "--clients" -> scenario = scenario.withClients(Integer.parseInt(value));
        case "--seconds" -> scenario = scenario.withSeconds(Integer.parseInt(value));
        case "--first-key" -> scenario = scenario.withFirstKey(Integer.parseInt(value));
        case "--engine" -> scenario = scenario.withEngine(EngineVersion.parse(value));
        case "--style" -> scenario = scenario.withStyle(named(GameStyle.class, value));
        case "--network" -> scenario = scenario.withNetwork(network(value));
        case "--faults" -> setFaults(value);
        case "--names" -> scenario = scenario.withNames(named(AbilityNames.class, value));
        case "--with" -> scenario = scenario.withExtras(extras(value));
        case "--faults-per-minute" ->
            scenario = scenario.withFaultsPerMinute(Double.parseDouble(value));
        case "--megabytes" -> {
          enoughBytes = Integer.parseUnsignedInt(value) * 1_000_000L;
          scenario = scenario.withSeconds(Scenario.MAX_SECONDS);
        }
        default -> throw new IllegalArgumentException("unknown option");
      }
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException(option + ": '" + value + "' is not a valid number", e);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(option + ": " + e.getMessage(), e);
    }
  }

  private Outcome write(Path folder, PrintStream out) throws IOException {
    Consumer<Truth> truths = printTruth ? truth -> out.println(row(truth)) : truth -> {};
    if (!demo) {
      return Simulation.stream(scenario, form, folder, enoughBytes, truths);
    }
    Outcome outcome = Simulation.demo(form, folder);
    outcome.truths().forEach(truths);
    return outcome;
  }

  private String row(Truth truth) {
    Fault fault = truth.fault();
    return String.join(
        "\t",
        truth.rule(),
        fault == null ? "-" : spelling(fault),
        truth.client(),
        Integer.toString(truth.key()),
        String.format(Locale.ROOT, "%.2f", truth.time()),
        truth.subject(),
        truth.requiredIn(form) ? "required" : "optional");
  }

  private static Network network(String name) {
    return switch (name) {
      case "lan" -> Network.LAN;
      case "typical" -> Network.TYPICAL;
      case "poor" -> Network.POOR;
      default ->
          throw new IllegalArgumentException("'" + name + "' is not one of lan, typical, poor");
    };
  }

  private void setFaults(String names) {
    boolean group = names.equals("all") || names.equals("core");
    namedFaults = group ? Set.of() : eachNamed(Fault.class, names);
    scenario =
        scenario.withFaults(
            !group ? namedFaults : names.equals("all") ? Fault.all() : Fault.core());
  }

  private static Set<Extra> extras(String names) {
    return switch (names) {
      case "all" -> EnumSet.allOf(Extra.class);
      case "messy" -> Extra.messy();
      default -> eachNamed(Extra.class, names);
    };
  }

  private static <E extends Enum<E>> Set<E> eachNamed(Class<E> type, String names) {
    return Stream.of(names.split(",", -1))
        .map(name -> named(type, name))
        .collect(Collectors.toSet());
  }

  private static <E extends Enum<E>> E named(Class<E> type, String name) {
    List<E> choices = List.of(type.getEnumConstants());
    List<String> names = choices.stream().map(Generate::spelling).toList();
    if (!names.contains(name)) {
      throw new IllegalArgumentException(
          "'" + name + "' is not one of " + String.join(", ", names));
    }
    return choices.get(names.indexOf(name));
  }

  private static String spelling(Enum<?> choice) {
    return choice.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
