package gastrace.cli.query.answer;

import gastrace.cli.history.Field;
import gastrace.cli.history.History;
import gastrace.cli.history.RecordedStream;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Mention;
import gastrace.rules.checks.Catalog;
import gastrace.rules.engine.Finding;
import gastrace.rules.engine.RuleInfo;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An attribute, cue, tag, effect or ability that a user asks about.
 *
 * @param kinds usually one, but a cue's name is also a tag
 */
record Subject(String name, Set<Mention.Kind> kinds) {
  /** Null if neither the trace nor a finding has such a name. */
  static @Nullable Subject typed(Question question) {
    Map<String, Set<Mention.Kind>> known = all(question.history());
    String name = question.nameAmong(known.keySet());
    return name == null ? null : new Subject(name, Objects.requireNonNull(known.get(name)));
  }

  /** A log names a tag only as the reason for a refusal, so the findings' names count too. */
  static Map<String, Set<Mention.Kind>> all(History history) {
    Map<String, Set<Mention.Kind>> known = new TreeMap<>();
    Consumer<Mention> add =
        named ->
            known
                .computeIfAbsent(named.name(), unused -> EnumSet.noneOf(Mention.Kind.class))
                .add(named.kind());
    for (Mention.Kind kind : EnumSet.complementOf(EnumSet.of(Mention.Kind.ASSET))) {
      history
          .names(Field.valueOf(kind.name()))
          .forEach(name -> add.accept(new Mention(kind, name)));
    }
    history.findings().stream()
        .flatMap(Subject::mentions)
        .filter(named -> named.kind() != Mention.Kind.ASSET)
        .forEach(add);
    return known;
  }

  private static Stream<Mention> mentions(Finding finding) {
    return Stream.concat(finding.mentions().stream(), finding.about().stream());
  }

  boolean isNamedBy(Finding finding) {
    return name.equals(finding.subject())
        || name.equals(finding.ability())
        || mentions(finding).anyMatch(named -> named.name().equals(name));
  }

  /** The events that a stream must record to show a change of such a thing. */
  static EventCategory shownBy(Mention.Kind kind) {
    return switch (kind) {
      case ATTRIBUTE -> EventCategory.ATTRIBUTES;
      case CUE -> EventCategory.CUES;
      case TAG -> EventCategory.TAGS;
      case EFFECT -> EventCategory.EFFECTS;
      case ABILITY, ASSET -> EventCategory.KEYS;
    };
  }

  /** A log can show values without promising every one. */
  static boolean isShown(Mention.Kind kind, RecordedStream stream) {
    return stream.records(shownBy(kind))
        || (kind == Mention.Kind.ATTRIBUTE
            && stream.actors().stream().anyMatch(actor -> !actor.attributes().isEmpty()));
  }

  /** The rules that look for a bug in such a thing. */
  List<RuleInfo> rules() {
    boolean keyed = kinds.contains(Mention.Kind.ABILITY) || kinds.contains(Mention.Kind.EFFECT);
    return Catalog.infos().stream()
        .filter(
            rule ->
                rule.subject() == null ? keyed && rule.isCore() : kinds.contains(rule.subject()))
        .toList();
  }
}
