package gastrace.cli.command;

import static java.util.Objects.requireNonNull;

import gastrace.cli.gate.Budget;
import gastrace.cli.gate.Config;
import gastrace.cli.gate.RuleSet;
import gastrace.cli.gate.Selector;
import gastrace.parsers.event.AssetNames;
import gastrace.parsers.event.Mention;
import gastrace.parsers.input.NamePattern;
import gastrace.parsers.model.Tolerance;
import gastrace.rules.engine.Cause;
import gastrace.rules.engine.Figures;
import gastrace.rules.engine.RuleInfo;
import gastrace.rules.engine.Settings;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads {@code gastrace.json}. */
final class ConfigFile {
  private static final List<String> SELECTOR_FIELDS =
      List.of("rule", "cause", "subject", "ability", "effect", "cue", "attribute", "tag", "asset");
  private static final String REJECTION_RATE = "rejection-rate";
  private static final String OCCURRENCES = "occurrences";
  private static final String ROUND_TRIP = "round-trip";
  private static final String CATCH_UP = "catch-up";
  private static final List<String> MEASURES =
      List.of(REJECTION_RATE, ROUND_TRIP, CATCH_UP, OCCURRENCES);
  private static final double USUAL_PERCENTILE = 95;
  private static final int MAX_LATENCY = 10;
  private static final int MAX_SETTLE_MARGIN = 600;
  private static final int MAX_TOLERANCE = 1_000_000;

  private final Map<String, RuleInfo> rules = new LinkedHashMap<>();

  private ConfigFile(RuleSet known) {
    known.infos().forEach(rule -> rules.put(rule.name(), rule));
  }

  static Config read(Path file) {
    JsonFile root =
        JsonFile.read(file)
            .only(
                List.of(
                    "version",
                    "severity",
                    "exemptions",
                    "tolerance",
                    "settleMargin",
                    "budgets",
                    "rules"));
    if (root.optional("version").map(JsonFile::count).orElse(1L) != 1) {
      throw root.required("version").error("this gastrace reads only version 1 of the config");
    }
    RuleSet rules = ProjectRulesFile.read(root);
    ConfigFile reader = new ConfigFile(rules);
    List<Config.Grade> grades = new ArrayList<>();
    root.optional("severity")
        .map(JsonFile::fields)
        .orElse(Map.of())
        .forEach((name, value) -> grades.add(reader.grade(name, value)));
    return new Config(
        file.toString(),
        settings(root),
        grades,
        root.items("exemptions").stream().map(reader::exemption).toList(),
        root.items("budgets").stream().map(reader::budget).toList(),
        rules);
  }

  private static Settings settings(JsonFile root) {
    double margin = root.number("settleMargin", MAX_SETTLE_MARGIN, Settings.DEFAULT.settleMargin());
    return new Settings(
        margin, root.optional("tolerance").map(ConfigFile::tolerance).orElse(Tolerance.DEFAULT));
  }

  private static Tolerance tolerance(JsonFile value) {
    value.only(List.of("absolute", "relative"));
    return new Tolerance(
        value.number("absolute", MAX_TOLERANCE, Tolerance.DEFAULT.absolute()),
        value.number("relative", 1, Tolerance.DEFAULT.relative()));
  }

  private Config.Grade grade(String name, JsonFile value) {
    String[] parts = name.split("/", 2);
    RuleInfo rule = requireNonNull(rules.get(value.known("rule", parts[0], rules.keySet())));
    String cause = parts.length == 1 ? null : value.known("cause", parts[1], causes(rule.name()));
    return new Config.Grade(rule, cause, value.severity());
  }

  /** Of one rule, or of all. */
  private List<String> causes(@Nullable String rule) {
    return rules.values().stream()
        .filter(each -> rule == null || each.name().equals(rule))
        .flatMap(each -> each.causes().stream())
        .map(Cause::label)
        .distinct()
        .toList();
  }

  private Config.Exemption exemption(JsonFile item) {
    Selector selector = selector(item, "reason", "ticket", "expires");
    if (SELECTOR_FIELDS.stream().noneMatch(item.fields()::containsKey)) {
      throw item.error("an exemption needs at least one of: " + String.join(", ", SELECTOR_FIELDS));
    }
    LocalDate expires = item.optional("expires").map(JsonFile::date).orElse(null);
    return new Config.Exemption(
        selector,
        item.required("reason").filledText(),
        item.optional("ticket").map(JsonFile::label).orElse(null),
        expires,
        expires != null && LocalDate.now(ZoneId.systemDefault()).isAfter(expires));
  }

  private Budget budget(JsonFile item) {
    return new Budget(limit(item), item.optional("pooled").map(JsonFile::flag).orElse(false));
  }

  private Budget.Limit limit(JsonFile item) {
    Selector selector = selector(item, "measure", "max", "pooled", "minActivations", "percentile");
    String measure = item.required("measure").known("measure", MEASURES);
    JsonFile max = item.required("max");
    if (measure.equals(OCCURRENCES)) {
      return new Budget.Occurrences(selector(item, "measure", "max", "pooled"), max.count());
    }
    NamePattern ability = selector.names().get(Mention.Kind.ABILITY);
    long least = Math.max(1, item.optional("minActivations").map(JsonFile::count).orElse(1L));
    if (measure.equals(REJECTION_RATE)) {
      item.only(List.of("measure", "max", "pooled", "ability", "minActivations"));
      return new Budget.OnAbilities(Budget.Measure.rejectionRate(), ability, max.number(1), least);
    }
    item.only(List.of("measure", "max", "pooled", "ability", "minActivations", "percentile"));
    double percentile =
        item.optional("percentile").map(JsonFile::percentile).orElse(USUAL_PERCENTILE);
    return new Budget.OnAbilities(
        measure.equals(ROUND_TRIP)
            ? Budget.Measure.latency("round trip", Figures::roundTrip, percentile)
            : Budget.Measure.latency("catch-up", Figures::catchUp, percentile),
        ability,
        max.seconds(MAX_LATENCY),
        least);
  }

  private Selector selector(JsonFile item, String... otherFields) {
    item.only(Stream.concat(SELECTOR_FIELDS.stream(), Stream.of(otherFields)).toList());
    String rule =
        item.optional("rule").map(value -> value.known("rule", rules.keySet())).orElse(null);
    Map<Mention.Kind, NamePattern> names = new EnumMap<>(Mention.Kind.class);
    for (Mention.Kind kind : Mention.Kind.values()) {
      boolean isClass =
          kind == Mention.Kind.ABILITY || kind == Mention.Kind.EFFECT || kind == Mention.Kind.ASSET;
      item.optional(kind.label())
          .map(JsonFile::filledText)
          .map(text -> isClass ? AssetNames.normalise(text) : text)
          .ifPresent(text -> names.put(kind, new NamePattern(text)));
    }
    return new Selector(
        rule,
        item.optional("cause").map(value -> value.known("cause", causes(rule))).orElse(null),
        item.optional("subject").map(value -> new NamePattern(value.filledText())).orElse(null),
        names);
  }
}
