package gastrace.testdata.engine;

import gastrace.testdata.scenario.EngineVersion;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A gameplay effect asset. It is set up by chained calls, and left alone once play starts. */
public final class Effect {
  /** How long an effect lasts. */
  public enum Policy {
    INSTANT,
    DURATION,
    INFINITE
  }

  /** An effect component that can refuse an application. The tag is empty unless one decides. */
  record Requirement(String name, String blockingTag, Predicate<Component> allows) {}

  public final String name;
  public final Policy policy;
  public final double duration;
  private final List<Modifier> modifiers = new ArrayList<>();
  private final List<String> tags = new ArrayList<>();
  private final List<String> cues = new ArrayList<>();
  private final List<String> executions = new ArrayList<>();
  final List<Requirement> requirements = new ArrayList<>();
  Consumer<Component> onExecute = target -> {};
  int stackLimit;
  @Nullable String inhibitingTag;
  @Nullable Effect immunityTo;
  private double period;
  private String removingTag = "";

  private Effect(String name, Policy policy, double duration) {
    this.name = name;
    this.policy = policy;
    this.duration = duration;
  }

  public static Effect instant(String name) {
    return new Effect(name, Policy.INSTANT, 0);
  }

  public static Effect lasting(String name, double seconds) {
    return new Effect(name, Policy.DURATION, seconds);
  }

  public static Effect infinite(String name) {
    return new Effect(name, Policy.INFINITE, 0);
  }

  public Effect adding(AttributeDef attribute, float magnitude) {
    return modifying(attribute, Modifier.Op.ADD, magnitude);
  }

  public Effect modifying(AttributeDef attribute, Modifier.Op op, float magnitude) {
    modifiers.add(new Modifier(attribute, op, magnitude));
    return this;
  }

  public Effect granting(String tag) {
    tags.add(tag);
    return this;
  }

  public Effect playing(String cue) {
    cues.add(cue);
    return this;
  }

  public Effect every(double seconds) {
    period = seconds;
    return this;
  }

  public Effect stackingTo(int limit) {
    stackLimit = limit;
    return this;
  }

  public Effect requiring(String component, Predicate<Component> allows) {
    requirements.add(new Requirement(component, "", allows));
    return this;
  }

  public Effect blockedBy(String tag) {
    requirements.add(
        new Requirement("TargetTagRequirements", tag, target -> !target.tags.has(tag)));
    return this;
  }

  /** The tags of its application requirements. */
  public List<String> blockingTags() {
    return requirements.stream()
        .map(Requirement::blockingTag)
        .filter(tag -> !tag.isEmpty())
        .toList();
  }

  /** Empty if it has none. */
  public String removingTag() {
    return removingTag;
  }

  /** A removal tag also blocks application, but from 5.5 only on the authority. */
  public Effect removedBy(String tag) {
    removingTag = tag;
    return requiring(
        "TargetTagRequirements",
        target ->
            !target.tags.has(tag)
                || (!target.isAuthority() && target.world.version.atLeast(EngineVersion.V5_5)));
  }

  public Effect inhibitedBy(String tag) {
    inhibitingTag = tag;
    return this;
  }

  public Effect grantingImmunityTo(Effect other) {
    immunityTo = other;
    return this;
  }

  /** An execution calculation, which never runs on a client. */
  public Effect executing(String execution, Consumer<Component> calculation) {
    executions.add(execution);
    return thenOnServer(calculation);
  }

  /** The attribute set's reaction to an execution, such as turning Damage into lost Health. */
  public Effect thenOnServer(Consumer<Component> reaction) {
    onExecute = onExecute.andThen(reaction);
    return this;
  }

  public List<Modifier> modifiers() {
    return modifiers;
  }

  public List<String> tags() {
    return tags;
  }

  public List<String> cues() {
    return cues;
  }

  public List<String> executions() {
    return executions;
  }

  /** Seconds between executions, or 0. */
  public double period() {
    return period;
  }

  public boolean isInstant() {
    return policy == Policy.INSTANT;
  }
}
