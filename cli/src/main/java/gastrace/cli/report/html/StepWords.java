package gastrace.cli.report.html;

import static java.util.Objects.requireNonNull;

import gastrace.cli.history.Entry;
import gastrace.cli.history.Field;
import gastrace.rules.engine.Words;
import java.util.Locale;
import java.util.Objects;

/** A few words for each step in a key's history. */
final class StepWords {
  private StepWords() {}

  static String of(Entry step, boolean ambiguous) {
    if (ambiguous) {
      return what(step) + " (or another client's key of this number)";
    }
    return what(step) + (step.items(Field.INFERRED).contains("key") ? " (key inferred)" : "");
  }

  private static String what(Entry step) {
    boolean onClient = step.stream().isClient();
    String ability = Objects.requireNonNullElse(step.text(Field.ABILITY), "the ability");
    String effect = Objects.requireNonNullElse(step.text(Field.EFFECT), "an effect");
    String predicted = step.has(Field.ORIGIN, "predicted") ? "the predicted " : "";
    String reason = step.text(step.get(Field.REASON) != null ? Field.REASON : Field.CHECK);
    return switch (String.valueOf(step.get(Field.EV))) {
      case "ability.activated" -> "activates " + ability;
      case "ability.accepted" ->
          onClient ? "hears that " + ability + " was accepted" : "accepts " + ability;
      case "ability.rejected" ->
          (onClient ? "hears that " + ability + " was rejected" : "rejects " + ability)
              + Words.after(": ", reason);
      case "ability.committed" -> "commits " + ability;
      case "ability.ended" -> (step.has(Field.CANCELLED, true) ? "cancels " : "ends ") + ability;
      case "target_data" -> onClient ? "sends target data" : "receives target data";
      case "key.opened" ->
          step.get(Field.PARENT) != null || step.get(Field.ROOT) != null
              ? "opens the key under another"
              : "opens the key";
      case "key.sent" -> "sends the key" + Words.after(" in ", step.text(Field.RPC));
      case "key.acked" -> "acknowledges the key";
      case "key.caught_up" -> "catches up";
      case "key.rejected" -> "rolls the key back";
      case "effect.applied" -> applies(step) + effect;
      case "effect.removed" -> "removes " + predicted + effect;
      case "effect.changed" -> "changes " + predicted + effect;
      case "effect.blocked" -> "refuses " + effect + Words.after(": ", reason);
      case "attribute" ->
          step.text(Field.ATTRIBUTE)
              + " becomes "
              + Words.value((Float) requireNonNull(step.get(Field.CURRENT)));
      case "cue.sent" -> "sends " + cue(step);
      case "cue.played" -> "plays " + cue(step);
      case "tag" -> "counts " + step.get(Field.COUNT) + " of " + step.text(Field.TAG);
      case "event.fired" -> "fires " + step.text(Field.TAG);
      case "montage.started" -> "starts " + step.text(Field.MONTAGE);
      case "montage.stopped" -> "stops " + step.text(Field.MONTAGE);
      case "engine.warning" -> "warns: " + step.text(Field.NAME);
      default -> "names the key";
    };
  }

  private static String applies(Entry step) {
    return switch (String.valueOf(step.get(Field.ORIGIN))) {
      case "predicted" -> "predicts ";
      case "replicated" -> "receives ";
      default -> "applies ";
    };
  }

  private static String cue(Entry step) {
    String how = step.text(Field.EVENT) + Words.after(", ", step.text(Field.ORIGIN));
    return step.text(Field.CUE)
        + " ("
        + how.replaceAll("_|(?<=.)(?=[A-Z])", " ").toLowerCase(Locale.ROOT)
        + ")";
  }
}
