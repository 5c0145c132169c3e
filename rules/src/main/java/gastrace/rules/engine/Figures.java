package gastrace.rules.engine;

import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.model.ability.AnsweredActivation;

/** How the predicted activations of one ability, or of several together, fared. */
public final class Figures {
  private final Durations roundTrip = new Durations();
  private final Durations rejectedRoundTrip = new Durations();
  private final Durations catchUp = new Durations();
  private final Durations flicker = new Durations();
  private long activations;
  private long rejected;

  void add(AnsweredActivation answer) {
    KeyLedger key = answer.key();
    activations++;
    roundTrip.add(key.roundTrip());
    if (answer.rejected()) {
      rejected++;
      rejectedRoundTrip.add(key.roundTrip());
    } else {
      catchUp.add(key.timeToCatchUp());
    }
  }

  void include(Figures other) {
    activations += other.activations;
    rejected += other.rejected;
    roundTrip.include(other.roundTrip);
    rejectedRoundTrip.include(other.rejectedRoundTrip);
    catchUp.include(other.catchUp);
    flicker.include(other.flicker);
  }

  /** Those that the server answered, where the input would show either answer. */
  public long activations() {
    return activations;
  }

  public long rejected() {
    return rejected;
  }

  /** From 0 to 1; NaN without activations. */
  public double rejectionRate() {
    return (double) rejected / activations;
  }

  /** From an activation until its client heard the answer. */
  public Durations roundTrip() {
    return roundTrip;
  }

  /** The same for the rejected activations alone. */
  public Durations rejectedRoundTrip() {
    return rejectedRoundTrip;
  }

  /** From an accepted activation until its key caught up on the client. */
  public Durations catchUp() {
    return catchUp;
  }

  /** How long each flicker showed a wrong value. */
  public Durations flicker() {
    return flicker;
  }
}
