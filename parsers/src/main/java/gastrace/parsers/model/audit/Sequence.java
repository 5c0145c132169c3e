package gastrace.parsers.model.audit;

import gastrace.parsers.event.Damage;
import gastrace.parsers.event.Event;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.KeyCounter;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import gastrace.parsers.ledger.Timing;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds a stream whose events are written twice, or are out of order. */
final class Sequence {
  /** Whether every event of a kind comes twice in a row. A game's bug doubles only some. */
  private static final class Pairs {
    private @Nullable Event unpaired;
    private String unpairedName = "";
    private @Nullable String firstName;
    private boolean varied;
    private boolean broken;

    void add(Event event, String name) {
      if (unpaired == null) {
        unpaired = event;
        unpairedName = name;
        return;
      }
      broken = !(name.equals(unpairedName) && isTwin(unpaired, event));
      varied |= firstName != null && (!name.equals(firstName) || !event.hasClientKey());
      firstName = firstName == null ? name : firstName;
      unpaired = null;
    }

    private static boolean isTwin(Event one, Event other) {
      return one.frame() == other.frame()
          && one.key() == other.key()
          && other.order() == one.order() + 1
          && Objects.equals(one.actor(), other.actor());
    }

    boolean areAllDoubled() {
      return varied && !broken;
    }
  }

  private final Pairs plays = new Pairs();
  private final Pairs sends = new Pairs();
  private @Nullable Event lastAddition;
  private long repeatedLine;
  private long additions;
  private long repeatedAdditions;
  private long misplacedLine;
  private long stepBackLine;
  private long stepsBack;
  private long events;
  private int newestKey;
  private double time = Double.NaN;

  void add(Step step) {
    Event event = step.event();
    Fact fact = step.fact();
    events++;
    if (event.t() < time - Timing.LONGEST_FRAME && !(fact instanceof Fact.Header)) {
      stepBackLine = stepsBack++ == 0 ? event.line() : stepBackLine;
    }
    time = event.t();
    if (fact instanceof Fact.EffectApplied applied && applied.hasHandle()) {
      addEffect(event, applied);
    } else if (fact instanceof Fact.CuePlayed played && !plays.broken) {
      plays.add(event, played.cue() + played.event());
    } else if (fact instanceof Fact.CueSent sent && !sends.broken) {
      sends.add(event, sent.cue() + sent.event());
    } else if (fact instanceof Fact.AbilityActivated && step.onClient()) {
      addActivation(step);
    } else if (fact instanceof Fact.AbilityActivated && stepsBack > 0) {
      addServerActivation(step);
    }
  }

  /**
   * A clock that falls back may be a new world's, but then the client has not had its answers yet.
   */
  private void addServerActivation(Step step) {
    KeyLedger key = step.key();
    Step answer = key == null || key.activated() == null ? null : key.resolvedBy();
    if (answer != null && misplacedLine == 0 && step.time() - answer.time() > Timing.NET_UPDATE) {
      misplacedLine = stepBackLine;
    }
  }

  /** The engine gives a handle out once. */
  private void addEffect(Event event, Fact.EffectApplied applied) {
    additions++;
    if (lastAddition != null
        && lastAddition.fact() instanceof Fact.EffectApplied last
        && last.handle() == applied.handle()
        && lastAddition.frame() == event.frame()
        && last.effect().equals(applied.effect())
        && Objects.equals(lastAddition.actor(), event.actor())) {
      repeatedLine = repeatedAdditions++ == 0 ? event.line() : repeatedLine;
    }
    lastAddition = event;
  }

  /** An editor's log mixes clients, so there one client's answer can precede another's key. */
  private void addActivation(Step step) {
    KeyLedger key = step.key();
    if (key != null && !step.stream().fromLog()) {
      // A new world's clock starts again, but its keys count on.
      boolean fellBack =
          stepsBack > 0 && newestKey > 0 && KeyCounter.distance(newestKey, key.number()) < 0;
      misplacedLine = fellBack && misplacedLine == 0 ? stepBackLine : misplacedLine;
      newestKey = key.number();
    }
    Step answer = key == null ? null : key.heardVerdict();
    if (answer != null && misplacedLine == 0 && !step.stream().fromLog()) {
      misplacedLine = answer.inFrameOf(step) ? 0 : answer.event().line();
    }
  }

  void judge(StreamState stream, List<Damage> found) {
    String name = stream.name();
    if (repeatedAdditions > 0 && repeatedAdditions * 4 >= additions) {
      found.add(
          Damage.garbled(
              name
                  + " has its lines twice, first at line "
                  + repeatedLine
                  + "; two outputs probably wrote to one file"));
    } else if (plays.areAllDoubled() || sends.areAllDoubled()) {
      found.add(
          Damage.throughout(
              EventCategory.CUES,
              name + " has every cue line twice; two hooks or outputs probably wrote them"));
    }
    boolean shuffled = Damage.isDisorder(stepsBack, events);
    if (shuffled || misplacedLine > 0) {
      found.add(
          Damage.garbled(
              name
                  + " has lines out of order, first at line "
                  + (shuffled ? stepBackLine : misplacedLine)
                  + "; it was probably sorted, or merged from pieces"));
    }
  }
}
