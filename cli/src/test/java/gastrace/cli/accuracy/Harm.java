package gastrace.cli.accuracy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One thing that people or tools do to a file's lines.
 *
 * @param leavesTrace false if the rest of the input is what a sound match could have written, so
 *     that nothing can tell that a fault went with the lines
 */
record Harm(String name, boolean leavesTrace, BiFunction<List<String>, Random, List<String>> to) {
  private static final List<String> EVENTS =
      List.of(
          "actor",
          "key.opened",
          "key.sent",
          "key.acked",
          "key.caught_up",
          "key.rejected",
          "ability.activated",
          "ability.accepted",
          "ability.rejected",
          "ability.ended",
          "effect.applied",
          "effect.changed",
          "effect.removed",
          "effect.blocked",
          "attribute",
          "cue.sent",
          "cue.played",
          "tag");

  private static final List<String> MESSAGES =
      List.of(
          "LogAbilitySystem",
          "LogGameplayEffects",
          "LogPredictionKey",
          ": Verbose: ",
          ": Display: ",
          "Sent key",
          "OnRep [",
          ": Activated [",
          "Server Confirmed",
          "ClientActivateAbilityFailed",
          "Accepted ClientActivation",
          "Rejecting ClientActivation",
          "ReplicatePredictionKey",
          "Added: ",
          "Applied: ",
          "Executed: ",
          "Removing: ",
          "PostReplicatedAdd",
          "PreReplicatedRemove",
          "could not apply",
          "InternalUpdateNumerical",
          "SetBaseAttributeValue",
          "GameplayCue.");

  /** A healthy match need not have any of these, and no other line shows that they were due. */
  private static final List<String> OPTIONAL =
      List.of("effect.blocked", "could not apply", "key.opened", "cue.sent");

  static List<Harm> all(boolean logs) {
    List<Harm> all = new ArrayList<>();
    for (String kind : logs ? MESSAGES : EVENTS) {
      String text = logs ? kind : "\"ev\":\"" + kind + "\"";
      Predicate<String> isOfKind = line -> line.contains(text) && !line.contains("LogInit");
      all.add(
          new Harm(
              "drop " + kind,
              !OPTIONAL.contains(kind),
              (lines, random) -> lines.stream().filter(isOfKind.negate()).toList()));
      if (!logs) {
        all.add(
            replace(
                "misspell " + kind,
                Pattern.quote(text),
                text.replace(kind, kind.replace('.', '_') + "s")));
        all.add(twice("double " + kind, isOfKind));
      }
    }
    all.add(
        twice(
            "double every line",
            line -> !line.contains("Log file open") && !line.contains("LogInit")));
    all.add(new Harm("cat twice", true, (lines, random) -> join(lines, lines)));
    all.add(new Harm("head", true, (lines, random) -> lines.subList(0, middle(lines, random))));
    all.add(
        new Harm(
            "tail",
            true,
            (lines, random) ->
                join(header(lines), lines.subList(middle(lines, random), lines.size()))));
    all.add(
        new Harm(
            "cut the middle",
            true,
            (lines, random) ->
                join(
                    lines.subList(0, lines.size() / 3),
                    lines.subList(middle(lines, random) + lines.size() / 6, lines.size()))));
    all.add(
        new Harm(
            "sort",
            true,
            (lines, random) -> join(header(lines), body(lines).stream().sorted().toList())));
    all.add(new Harm("reverse", true, (lines, random) -> reordered(lines, Collections::reverse)));
    all.add(
        new Harm(
            "shuffle",
            true,
            (lines, random) -> reordered(lines, body -> Collections.shuffle(body, random))));
    all.add(
        new Harm(
            "swap halves",
            true,
            (lines, random) ->
                reordered(lines, body -> Collections.rotate(body, middle(body, random)))));
    all.add(replace("rename effects", "GE_", "GE_X"));
    all.add(replace("rename cooldowns", "GE_Cooldown", "GE_Recharge"));
    all.add(replace("rename abilities", "(GA_|My(?=[A-Z]))", "$1X"));
    all.add(
        replace(
            "rename attributes",
            "\\b(Health|Mana|Stamina|MoveSpeed|Ammo|Shield|Armor)\\b(?![.\\w])",
            "X$1"));
    if (logs) {
      all.add(
          new Harm(
              "grep LogAbilitySystem",
              true,
              (lines, random) ->
                  lines.stream().filter(line -> line.contains("LogAbilitySystem")).toList()));
      all.add(quiet("raise verbosity", true));
      all.add(quiet("lower verbosity", false));
      all.add(replace("reword removals", "Removing: ", "Taking off: "));
      all.add(replace("reword catch-ups", "OnRep \\[", "Received ["));
    } else {
      all.add(replace("rename actors", "\"(actor|source)\":\"", "$0x"));
      all.add(replace("rename one attribute", "\"Stamina\"", "\"Vigour\""));
      all.add(replace("rename cues", "GameplayCue\\.", "GameplayCue.X"));
    }
    return all;
  }

  private static Harm replace(String name, String regex, String by) {
    Pattern pattern = Pattern.compile(regex);
    return new Harm(
        name,
        true,
        (lines, random) ->
            lines.stream().map(line -> pattern.matcher(line).replaceAll(by)).toList());
  }

  private static Harm twice(String name, Predicate<String> which) {
    return new Harm(
        name,
        true,
        (lines, random) ->
            lines.stream()
                .flatMap(line -> which.test(line) ? Stream.of(line, line) : Stream.of(line))
                .toList());
  }

  private static Harm quiet(String name, boolean atStart) {
    return new Harm(
        name,
        true,
        (lines, random) -> {
          int change = middle(lines, random);
          return IntStream.range(0, lines.size())
              .filter(at -> (at < change) != atStart || !lines.get(at).contains("Verbose: "))
              .mapToObj(lines::get)
              .toList();
        });
  }

  private static List<String> reordered(List<String> lines, Consumer<List<String>> order) {
    List<String> body = new ArrayList<>(body(lines));
    order.accept(body);
    return join(header(lines), body);
  }

  private static int middle(List<String> lines, Random random) {
    return lines.size() * (35 + random.nextInt(30)) / 100;
  }

  private static List<String> header(List<String> lines) {
    return lines.stream()
        .takeWhile(line -> !line.startsWith("[") && !line.contains("\"t\":"))
        .toList();
  }

  private static List<String> body(List<String> lines) {
    return lines.subList(header(lines).size(), lines.size());
  }

  private static List<String> join(List<String> first, List<String> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
