package gastrace.cli.command;

import gastrace.cli.gate.RuleSet;
import gastrace.rules.engine.RuleInfo;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Locale;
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
    List<RuleInfo> rules = known.infos();
    Writer out = console.writer();
    if (name == null) {
      for (RuleInfo rule : rules) {
        out.write(
            String.format(
                Locale.ROOT,
                "%-23s %-9s%s%s\n",
                rule.name(),
                rule.severity().label(),
                rule.summary(),
                rule.onByDefault() ? "" : " (off until selected)"));
      }
      out.write("\nFor one rule's page: gastrace explain RULE\n");
    } else {
      String wanted = name;
      out.write(
          known.page(
              rules.stream()
                  .filter(rule -> rule.name().equals(wanted))
                  .findFirst()
                  .orElseThrow(
                      () ->
                          UsageException.unknown(
                              "rule", wanted, rules.stream().map(RuleInfo::name).toList()))));
    }
    out.flush();
    return 0;
  }
}
