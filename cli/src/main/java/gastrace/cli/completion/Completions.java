package gastrace.cli.completion;

import gastrace.cli.gate.RuleSet;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Works out what may be typed where. */
public final class Completions {
  private Completions() {}

  /**
   * The words to offer in each context, which is a command's name, a colon, and then nothing for
   * its arguments, a dash for its options, or an option's name for that one's values. No words
   * means file names.
   */
  public static Map<String, List<String>> of(CommandSpec program) {
    Map<String, List<String>> words = new LinkedHashMap<>();
    words.put(":", List.copyOf(program.subcommands().keySet()));
    addOptions("", program, words);
    program
        .subcommands()
        .forEach(
            (name, line) -> {
              CommandSpec command = line.getCommandSpec();
              words.put(
                  name + ":",
                  command.positionalParameters().stream()
                      .flatMap(argument -> values(argument).stream())
                      .toList());
              addOptions(name, command, words);
            });
    return words;
  }

  private static void addOptions(
      String name, CommandSpec command, Map<String, List<String>> words) {
    List<OptionSpec> options = command.options().stream().filter(each -> !each.hidden()).toList();
    // Reflection gives annotated methods in no fixed order, and the archive must be reproducible.
    words.put(name + ":-", options.stream().map(OptionSpec::longestName).sorted().toList());
    for (OptionSpec option : options) {
      if (option.arity().max() > 0) {
        for (String spelling : option.names()) {
          words.put(name + ":" + spelling, values(option));
        }
      }
    }
  }

  private static List<String> values(ArgSpec argument) {
    if (argument.paramLabel().equals("RULE") || argument.paramLabel().equals("RULES")) {
      return RuleSet.BUILT_IN.names();
    }
    List<String> values = new ArrayList<>();
    Iterable<String> candidates = argument.completionCandidates();
    if (candidates != null) {
      candidates.forEach(value -> values.add(value.toLowerCase(Locale.ROOT)));
    }
    return values;
  }
}
