package gastrace.cli.gate;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.event.Mention;
import gastrace.parsers.input.NamePattern;
import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.Finding;
import gastrace.rules.engine.Result;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Picks findings out for an exemption or a budget. Every part that is given must match. */
public record Selector(
    @Nullable String rule,
    @Nullable String cause,
    @Nullable NamePattern subject,
    Map<Mention.Kind, NamePattern> names) {

  public boolean matches(Finding finding) {
    if ((rule != null && !rule.equals(finding.rule()))
        || (cause != null && !cause.equals(finding.cause()))
        || (subject != null && !subject.matches(finding.subject()))) {
      return false;
    }
    for (Map.Entry<Mention.Kind, NamePattern> name : names.entrySet()) {
      if (!involves(finding, name.getKey(), name.getValue())) {
        return false;
      }
    }
    return true;
  }

  /** A finding about Health is not about Mana, although its evidence may name both. */
  private boolean involves(Finding finding, Mention.Kind kind, NamePattern pattern) {
    for (Mention about : finding.about()) {
      boolean anyKind = kind == Mention.Kind.ASSET || about.kind() == Mention.Kind.ASSET;
      if ((anyKind || about.kind() == kind) && pattern.matches(about.name())) {
        return true;
      }
    }
    boolean hasAbility = kind == Mention.Kind.ABILITY && finding.ability() != null;
    if (hasAbility && pattern.matches(requireNonNull(finding.ability()))) {
      return true;
    }
    if (finding.mentions().contains(new Mention(kind, finding.subject()))) {
      return pattern.matches(finding.subject());
    }
    // A stun that caused a rejection must not excuse the failed rollback after it.
    boolean evidenceCounts =
        rule != null || kind == Mention.Kind.EFFECT || kind == Mention.Kind.ABILITY;
    return evidenceCounts
        && !hasAbility
        && finding.mentions().stream()
            .anyMatch(mention -> mention.kind() == kind && pattern.matches(mention.name()));
  }

  /** Whether a rule that could give such a finding had anything to go on. */
  boolean wasSought(Result result) {
    return result.coverage().entrySet().stream()
        .anyMatch(
            each ->
                (rule == null || each.getKey().equals(rule))
                    && each.getValue().state() != Coverage.State.NONE);
  }

  /** Such as {@code phantom-attribute, attribute Ammo*}. */
  public String describe() {
    StringJoiner parts = new StringJoiner(", ").setEmptyValue("any rule");
    if (rule != null) {
      parts.add(rule);
    }
    if (cause != null) {
      parts.add("cause " + cause);
    }
    if (subject != null) {
      parts.add("subject " + subject.text());
    }
    names.forEach((kind, pattern) -> parts.add(kind.label() + " " + pattern.text()));
    return parts.toString();
  }
}
