package gastrace.cli.command;

import gastrace.cli.query.Interpreter;
import java.io.File;
import java.io.PrintWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.MissingParameterException;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Says what to type instead, after a command line has failed. */
final class Mistakes {

  private Mistakes() {}

  /** A command's whole usage would push the error off the screen, so it is only pointed to. */
  static void explain(ParameterException failure, List<String> arguments) {
    CommandLine command = failure.getCommandLine();
    PrintWriter err = command.getErr();
    err.println(failure.getMessage());
    String advice = inQuoting(arguments);
    if (advice == null && !arguments.isEmpty()) {
      advice = inCommand(failure, arguments.get(0));
    }
    if (advice != null) {
      err.println(advice);
    } else if (!UnmatchedArgumentException.printSuggestions(failure, err)
        && command.getParent() == null) {
      command.usage(err, command.getColorScheme());
      return;
    }
    err.println("For more, run: " + command.getCommandSpec().qualifiedName() + " --help");
  }

  private static @Nullable String inCommand(ParameterException failure, String first) {
    boolean noCommand = failure.getCommandLine().getParent() == null;
    if (noCommand && new File(first).exists()) {
      return "To check it, run: gastrace check \"" + first + "\"";
    }
    boolean lacksQuestion =
        failure instanceof MissingParameterException missing
            && missing
                .getMissing()
                .contains(failure.getCommandLine().getCommandSpec().findOption("--command"));
    return lacksQuestion || (noCommand && Interpreter.isCommand(first))
        ? "Put a question in double quotes after -c, as in: gastrace query Saved/Logs -c \"why Health\""
        : null;
  }

  /** Null unless the arguments hold quotes that a Windows shell was meant to remove. */
  static @Nullable String inQuoting(List<String> arguments) {
    if (arguments.stream().anyMatch(argument -> argument.startsWith("'"))
        && arguments.stream().anyMatch(argument -> argument.endsWith("'"))) {
      return "cmd does not treat ' as a quote. Use double quotes.";
    }
    // "My Logs\" --all arrives as the one argument: My Logs" --all
    return arguments.stream().anyMatch(argument -> argument.matches("[^\"]*[^\"\\s=~]\"( [^\"]*)?"))
        ? "On Windows, a backslash before a closing quote makes the quote part of the path. Leave out that backslash."
        : null;
  }
}
