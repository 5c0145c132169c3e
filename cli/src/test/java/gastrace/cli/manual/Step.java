package gastrace.cli.manual;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Something that a page tells its reader to do. docs/architecture.md explains the fences. */
sealed interface Step {
  record Write(String file, String text) implements Step {}

  /** {@code quoted} is the output as the page shows it, where three dots stand for any lines. */
  record Command(String line, String input, int exit, String quoted) implements Step {
    Command(String line, int exit) {
      this(line, "", exit, "...");
    }

    /** Split as every shell does, with double quotes around a word that has spaces. */
    List<String> words() {
      return Page.found(Pattern.compile("(\"[^\"]*\"|\\S+)"), line)
          .map(word -> word.replace("\"", ""))
          .toList();
    }

    /** The page shows Unix line ends and paths. */
    boolean agreesWith(String output) {
      return output
          .replace("\r", "")
          .replace('\\', '/')
          .matches(
              quoted
                  .lines()
                  .map(row -> row.strip().equals("...") ? "(?s:.*)" : Pattern.quote(row + "\n"))
                  .collect(joining("(?<![^\n])")));
    }
  }

  static List<Step> of(Page page) {
    List<Step> steps = new ArrayList<>();
    for (Page.Block block : page.blocks()) {
      switch (block.language()) {
        case "shell", "unreal" -> {
          int exit = Integer.parseInt(block.option("exit").orElse("0"));
          for (String line : block.body().lines().toList()) {
            steps.add(new Command(line, exit));
            exit = 0;
          }
        }
        case "text" -> {
          Command last = (Command) steps.remove(steps.size() - 1);
          steps.add(new Command(last.line(), "", last.exit(), block.body()));
        }
        case "repl" -> {
          String[] typedAndAnswer = block.body().replaceFirst("gastrace> ", "").split("\n", 2);
          Command repl = (Command) steps.get(steps.size() - 1);
          steps.add(new Command(repl.line(), typedAndAnswer[0], 0, typedAndAnswer[1]));
        }
        case "json" ->
            block.option("file").ifPresent(file -> steps.add(new Write(file, block.body())));
        case "yaml", "kotlin", "groovy" ->
            // A build step's command. One with a variable of its service cannot run elsewhere.
            Page.found(Pattern.compile("(gastrace [^'\"$\n]*)['\"]?\n"), block.body())
                .forEach(line -> steps.add(new Command(line, 0)));
        default -> {}
      }
    }
    return steps;
  }
}
