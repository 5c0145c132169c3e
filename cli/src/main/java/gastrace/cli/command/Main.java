package gastrace.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import gastrace.cli.gate.Gate;
import gastrace.cli.query.table.QueryException;
import gastrace.parsers.input.InputException;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ScopeType;

/** The entry point: picks the command, and turns every failure into one line and exit code 2. */
@Command(
    name = "gastrace",
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT,
    versionProvider = Main.Version.class,
    description = {
      "Finds client-prediction bugs in Unreal Engine ability-system logs and captures.",
      "Start with gastrace setup, play, and then run: gastrace check Saved/Logs"
    })
public final class Main {

  private Main() {}

  public static void main(String[] arguments) {
    System.exit(run(Console.system(), true, arguments));
  }

  /** Runs one command line, and gives its exit code. */
  public static int run(Console console, String... arguments) {
    return run(console, false, arguments);
  }

  /** {@code cold} in a process that has only just started. */
  static int run(Console console, boolean cold, String[] arguments) {
    String wanted = arguments.length == 0 ? "" : arguments[0];
    try {
      Thread warmUp = new Thread(WarmUp::run);
      if (cold && WarmUp.helps(wanted)) {
        warmUp.start();
      }
      CommandLine line = commandLine(console, wanted);
      // Two threads that initialise the same classes can deadlock.
      warmUp.join();
      return line.execute(arguments);
    } catch (InterruptedException
        | RuntimeException
        | OutOfMemoryError
        | StackOverflowError
        | LinkageError e) {
      return fail(console, e);
    }
  }

  private static Map<String, Supplier<Object>> commands(Console console) {
    Map<String, Supplier<Object>> commands = new LinkedHashMap<>();
    commands.put("check", () -> new CheckCommand(console));
    commands.put("compare", () -> new CompareCommand(console));
    commands.put("matches", () -> new MatchesCommand(console));
    commands.put("query", () -> new QueryCommand(console));
    commands.put("repl", () -> new ReplCommand(console));
    commands.put("convert", () -> new ConvertCommand(console));
    commands.put("extract", () -> new ExtractCommand(console));
    commands.put("explain", () -> new ExplainCommand(console));
    commands.put("setup", () -> new SetupCommand(console));
    commands.put("completion", () -> new CompletionCommand(console));
    return commands;
  }

  /**
   * Reading a command's annotations takes time, so the others are left out when {@code wanted}
   * names one.
   */
  static CommandLine commandLine(Console console, String wanted) {
    CommandLine line = new CommandLine(new Main());
    Map<String, Supplier<Object>> commands = commands(console);
    commands.forEach(
        (name, command) -> {
          if (name.equals(wanted) || !commands.containsKey(wanted)) {
            line.addSubcommand(name, command.get());
          }
        });
    return line.setOut(new PrintWriter(console.writer(), true))
        .setErr(new PrintWriter(new OutputStreamWriter(console.err(), UTF_8), true))
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setColorScheme(
            CommandLine.Help.defaultColorScheme(
                console.colour() ? CommandLine.Help.Ansi.ON : CommandLine.Help.Ansi.OFF))
        .setParameterExceptionHandler(new Failures(console))
        .setExecutionExceptionHandler(new Failures(console));
  }

  /** Not lambdas, which keep picocli's old interfaces out of the class-data archive. */
  private record Failures(Console console)
      implements CommandLine.IParameterExceptionHandler, CommandLine.IExecutionExceptionHandler {
    @Override
    public int handleParseException(CommandLine.ParameterException failure, String[] arguments) {
      Mistakes.explain(failure, List.of(arguments));
      return Gate.COULD_NOT_RUN;
    }

    @Override
    public int handleExecutionException(
        Exception failure, CommandLine command, CommandLine.ParseResult parsed) {
      int exit = fail(console, failure);
      Optional.ofNullable(Mistakes.inQuoting(parsed.originalArgs())).ifPresent(console::warn);
      return exit;
    }
  }

  private static int fail(Console console, Throwable failure) {
    console.warn(describe(failure));
    return Gate.COULD_NOT_RUN;
  }

  static String describe(Throwable failure) {
    if (failure instanceof InputException
        || failure instanceof UsageException
        || failure instanceof QueryException) {
      return String.valueOf(failure.getMessage());
    } else if (failure instanceof OutOfMemoryError) {
      return outOfMemory(Runtime.getRuntime().maxMemory());
    } else if (failure instanceof UncheckedIOException wrapped) {
      return describe(Objects.requireNonNull(wrapped.getCause()));
    } else if (failure instanceof IOException cause) {
      return "cannot write the output: " + InputException.reason(cause);
    } else {
      StackTraceElement[] stack = failure.getStackTrace();
      return "internal error, please report it: "
          + failure
          + (stack.length == 0
              ? ""
              : " in " + stack[0].getFileName() + ":" + stack[0].getLineNumber());
    }
  }

  /** The default limit depends on the machine, so the example is twice the limit that was hit. */
  static String outOfMemory(long limitBytes) {
    long gibibytes = (long) Math.ceil(2.0 * limitBytes / (1 << 30));
    return "out of memory at the limit of "
        + (limitBytes >> 20)
        + " MiB. Give it more, for example with GASTRACE_OPTS=-Xmx"
        + gibibytes
        + "g";
  }

  /** The version in the jar's manifest. */
  public static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      String number = Main.class.getPackage().getImplementationVersion();
      return new String[] {"gastrace " + Objects.requireNonNullElse(number, "development")};
    }
  }
}
