package gastrace.cli.gate;

import gastrace.rules.engine.Result;
import java.util.List;

/** What one analysis learned and found. Budgets and upkeep are judged over one or many. */
public record Analysed(Result result, Triage triage) {
  static List<Result> results(List<Analysed> parts) {
    return parts.stream().map(Analysed::result).toList();
  }
}
