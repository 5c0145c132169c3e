package gastrace.cli.command;

import gastrace.cli.gate.RuleSet;
import java.io.IOException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** Lists the rules, or prints one rule's page. */
@Command(name = "explain", description = "List the rules, or print one rule's page.")
final class ExplainCommand implements Callable<Integer> {
  private final Console console;

  @Parameters(arity = "0..1", paramLabel = "RULE", description = "A rule's name.")
  private @Nullable String name;

  @Mixin private final ConfigOption config = new ConfigOption();

  ExplainCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() throws IOException {
    RuleSet known = config.load().rules();
    String text =
        name == null
            ? String.join("\n", known.list()) + "\n\nFor one rule's page: gastrace explain RULE\n"
            : known.page(name);
    if (text == null) {
      throw UsageException.unknown("rule", String.valueOf(name), known.names());
    }
    console.print(out -> out.write(text));
    return 0;
  }
}
