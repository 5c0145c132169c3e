package gastrace.cli.history;

import gastrace.parsers.aggregator.Aggregator;
import gastrace.parsers.aggregator.AttributeState;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.ModOp;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.LongToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every state of one attribute of one actor on one stream, found by time with a binary search. */
public final class AttributeHistory {
  /** A NaN that no input gives. */
  private static final int ABSENT = 0x7FC0DEAD;

  private static final int SAMPLE_INTS = 5;
  private static final int MOD_INTS = 4;
  private static final List<ModOp> OPS = List.of(ModOp.values());

  /** A modifier, and the event that applied its effect or {@link Events#NONE}. */
  public record Contribution(Aggregator.Mod mod, int appliedBy) {}

  /** The attribute from one event on. */
  public record Sample(
      int event,
      @Nullable Float base,
      @Nullable Float rebuilt,
      @Nullable Float observed,
      List<Contribution> modifiers) {}

  private final Events events;
  private final Actor actor;
  private final String name;

  /** For each sample: event, base, rebuilt, observed, and where its modifiers start. */
  private final Ints samples = new Ints();

  /**
   * For each list: its length, then each modifier's operation and flags, channel, magnitude and
   * event.
   */
  private final Ints modifiers = new Ints();

  private List<Aggregator.Mod> latestMods = List.of();
  private int latestModsAt = Events.NONE;
  private boolean wasReported;

  AttributeHistory(Events events, Actor actor, String name) {
    this.events = events;
    this.actor = actor;
    this.name = name;
  }

  /** Adds a sample if the event reported the value, or anything has changed. */
  void record(int event, AttributeState state, boolean reported, LongToIntFunction appliedBy) {
    List<Aggregator.Mod> mods = state.aggregator().mods();
    wasReported |= reported;
    boolean sameMods = latestMods.equals(mods);
    if (!reported && sameMods && size() > 0 && part(size() - 1, 1) == bits(state.base())) {
      return;
    }
    if (!sameMods) {
      latestMods = List.copyOf(mods);
      latestModsAt = mods.isEmpty() ? Events.NONE : store(mods, appliedBy);
    }
    samples.add(event);
    samples.add(bits(state.base()));
    samples.add(bits(state.rebuilt()));
    samples.add(bits(state.observed()));
    samples.add(latestModsAt);
  }

  private int store(List<Aggregator.Mod> mods, LongToIntFunction appliedBy) {
    int start = modifiers.size();
    modifiers.add(mods.size());
    for (Aggregator.Mod mod : mods) {
      modifiers.add(
          (OPS.indexOf(mod.op()) << 2) | (mod.qualifies() ? 2 : 0) | (mod.predicted() ? 1 : 0));
      modifiers.add(mod.channel());
      modifiers.add(Float.floatToIntBits(mod.magnitude()));
      modifiers.add(appliedBy.applyAsInt(mod.handle()));
    }
    return start;
  }

  /**
   * A snapshot may list an effect before its own event comes, so the next list is stored afresh.
   */
  void forgetModifiers() {
    latestMods = List.of();
  }

  public Actor actor() {
    return actor;
  }

  public String name() {
    return name;
  }

  /** False if only modifiers ever named it. */
  public boolean wasReported() {
    return wasReported;
  }

  /** The events that gave its value. */
  public Stream<Entry> reports() {
    return IntStream.range(0, size())
        .mapToObj(index -> events.get(event(index)))
        .filter(entry -> entry.is("attribute"));
  }

  public int size() {
    return samples.size() / SAMPLE_INTS;
  }

  public int event(int index) {
    return part(index, 0);
  }

  public @Nullable Float observed(int index) {
    return value(part(index, 3));
  }

  public Sample get(int index) {
    List<Contribution> mods = new ArrayList<>();
    int start = part(index, 4);
    for (int i = 0; start != Events.NONE && i < modifiers.get(start); i++) {
      int at = start + 1 + i * MOD_INTS;
      int kind = modifiers.get(at);
      mods.add(
          new Contribution(
              new Aggregator.Mod(
                  OPS.get(kind >> 2),
                  Float.intBitsToFloat(modifiers.get(at + 2)),
                  modifiers.get(at + 1),
                  (kind & 2) != 0,
                  (kind & 1) != 0,
                  Fact.NO_HANDLE),
              modifiers.get(at + 3)));
    }
    return new Sample(
        event(index), value(part(index, 1)), value(part(index, 2)), observed(index), mods);
  }

  /**
   * After every event up to and including that time; null before the first, and while its actor is
   * gone.
   */
  public @Nullable Sample at(double time) {
    return actor.isPresent(time) ? last(index -> events.time(event(index)) > time) : null;
  }

  /** Just before an event; null if nothing was known yet. */
  public @Nullable Sample before(int event) {
    return last(index -> event(index) >= event);
  }

  private @Nullable Sample last(IntPredicate tooLate) {
    int index = Ints.firstWhere(0, size(), tooLate) - 1;
    return index < 0 ? null : get(index);
  }

  private int part(int index, int offset) {
    return samples.get(index * SAMPLE_INTS + offset);
  }

  private static int bits(@Nullable Float value) {
    return value == null ? ABSENT : Float.floatToIntBits(value);
  }

  private static @Nullable Float value(int bits) {
    return bits == ABSENT ? null : Float.intBitsToFloat(bits);
  }
}
