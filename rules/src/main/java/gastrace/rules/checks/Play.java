package gastrace.rules.checks;

import gastrace.parsers.aggregator.ActiveEffect;
import gastrace.parsers.event.CueEvent;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.Origin;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One play of a cue on a client, and what has been matched to it. */
final class Play {
  /** What two plays have in common if one repeats the other. */
  record Id(@Nullable String actor, String cue, CueEvent event) {
    // Written out, because the generated ones are slow until compiled and this is the hottest map
    // key.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Id id
          && event == id.event
          && cue.equals(id.cue)
          && Objects.equals(actor, id.actor);
    }

    @Override
    public int hashCode() {
      return (Objects.hashCode(actor) * 31 + cue.hashCode()) * 31 + event.label().length();
    }
  }

  /** One client's plays of one cue. */
  record Series(StreamState client, Id id) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Series series && client.equals(series.client) && id.equals(series.id);
    }

    @Override
    public int hashCode() {
      return id.hashCode() * 31 + client.index();
    }
  }

  final Step step;
  final Fact.CuePlayed fact;
  final Id id;

  /** The effect of the same frame that plays it. */
  @Nullable Step carrier;

  /**
   * Whether its frame has more plays of the cue than effects to explain them, and this is a later
   * one.
   */
  boolean surplus;

  /** Whether the client made it itself, ahead of the server. */
  boolean own;

  boolean matched;
  boolean reported;

  Play(Step step, Fact.CuePlayed fact) {
    this.step = step;
    this.fact = fact;
    this.id = new Id(step.event().actor(), fact.cue(), fact.event());
    this.own = fact.origin() == Origin.PREDICTED || fact.origin() == Origin.LOCAL;
  }

  double time() {
    return step.time();
  }

  @Nullable KeyLedger key() {
    return step.key();
  }

  /** From when the server must be in view to rule out a cause under this play's key. */
  double watchedFrom() {
    Step verdict = step.key() == null ? null : step.key().serverVerdict();
    return verdict != null ? verdict.time() : time();
  }

  /** Whether it comes with another stack of an effect, and not with the effect's start. */
  boolean isOfStack() {
    return carrier != null && carrier.fact() instanceof Fact.EffectChanged;
  }

  /**
   * Whether a later play starts a new effect, because the one that this play stacked on had
   * meanwhile ended on the server.
   */
  boolean isRestartedBy(Play later) {
    ActiveEffect stacked = carrier != null && own && isOfStack() ? carrier.effect() : null;
    return stacked != null
        && !stacked.isPredicted()
        && stacked.removed() != null
        && later.carrier != null
        && !later.isOfStack();
  }

  boolean isRefused() {
    return step.key() != null && Verdicts.isRefused(step.key());
  }

  /** Whether a step is under this play's key or a relative's. */
  boolean sharesFamilyWith(Step other) {
    return step.key() != null && other.key() != null && step.key().root() == other.key().root();
  }
}
