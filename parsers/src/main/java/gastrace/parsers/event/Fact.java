package gastrace.parsers.event;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What an event says. The fields that all kinds share are on {@link Event}. */
public sealed interface Fact {
  long NO_HANDLE = Long.MIN_VALUE;

  /** Whether it is the server's answer to an activation, on either side. */
  static boolean isVerdict(Fact fact) {
    return fact instanceof AbilityAccepted || fact instanceof AbilityRejected;
  }

  /** Whether it is the arrival of a server's effect on a client. */
  static boolean isCopy(Fact fact) {
    return fact instanceof EffectApplied applied && applied.origin() == Origin.REPLICATED;
  }

  /** Whether a client's fact shows that something has just arrived from the server. */
  static boolean cameFromServer(Fact fact) {
    return fact instanceof KeyCaughtUp
        || isVerdict(fact)
        || isCopy(fact)
        || (fact instanceof Attribute value && value.cause() == ValueCause.REPLICATED);
  }

  /** Opens a stream, or updates what is known about it. */
  record Header(StreamHeader header) implements Fact {}

  /** Only moves the stream's clock, for lines that are about something else. */
  record Tick() implements Fact {}

  /** Declares an actor or updates the given fields. A null owner or avatar counts if it is set. */
  record ActorDeclared(
      @Nullable String name,
      boolean setsOwner,
      @Nullable String owner,
      @Nullable String mode,
      boolean setsAvatar,
      @Nullable String avatar,
      @Nullable String was)
      implements Fact {}

  record ActorGone() implements Fact {}

  /** First sight of a key. Parent and root are 0 when there is none or it is unknown. */
  record KeyOpened(int parent, int root) implements Fact {}

  record KeySent(@Nullable String rpc) implements Fact {}

  record KeyAcked() implements Fact {}

  record KeyCaughtUp() implements Fact {}

  record KeyRejected() implements Fact {}

  /** A fact that names an ability. */
  sealed interface OfAbility extends Fact {
    @Nullable String ability();
  }

  record AbilityActivated(String ability) implements OfAbility {}

  record AbilityAccepted(@Nullable String ability) implements OfAbility {}

  /**
   * A refused activation.
   *
   * @param reason the failure tags
   * @param check the test that failed, where a log names it
   */
  record AbilityRejected(@Nullable String ability, @Nullable String reason, @Nullable String check)
      implements OfAbility {}

  record AbilityCommitted(@Nullable String ability) implements OfAbility {}

  record TargetData(@Nullable String ability, List<String> targets) implements OfAbility {}

  record AbilityEnded(@Nullable String ability, boolean cancelled) implements OfAbility {}

  /**
   * An effect became active or, without a handle, was executed.
   *
   * @param mods null where the input has no magnitudes
   * @param duration NaN when unknown
   * @param period 0 unless periodic
   * @param hasUnnamedCues whether a log shows that it has cues, which {@code cues} cannot list
   */
  record EffectApplied(
      String effect,
      Origin origin,
      Policy policy,
      long handle,
      @Nullable List<Modifier> mods,
      int stacks,
      boolean scalesWithStacks,
      double duration,
      double period,
      List<String> executions,
      List<String> tags,
      List<String> cues,
      boolean hasUnnamedCues,
      boolean inhibited)
      implements Fact {

    /** As little as a log line says. */
    public static EffectApplied logged(
        String effect,
        Origin origin,
        Policy policy,
        long handle,
        @Nullable List<Modifier> mods,
        boolean hasUnnamedCues,
        boolean inhibited) {
      return new EffectApplied(
          effect,
          origin,
          policy,
          handle,
          mods,
          1,
          true,
          Double.NaN,
          0,
          List.of(),
          List.of(),
          List.of(),
          hasUnnamedCues,
          inhibited);
    }

    public boolean hasHandle() {
      return handle != NO_HANDLE;
    }
  }

  /** Null fields did not change. */
  record EffectChanged(
      long handle,
      @Nullable Integer stacks,
      @Nullable Boolean inhibited,
      @Nullable List<Modifier> mods)
      implements Fact {}

  record EffectRemoved(long handle) implements Fact {}

  /**
   * An effect was refused or, on a client, skipped.
   *
   * @param reason as the input words it
   * @param namedTags the words of the reason, any of which may be a tag that failed a requirement
   */
  record EffectBlocked(
      String effect,
      @Nullable String reason,
      BlockReason kind,
      List<String> namedTags,
      @Nullable List<String> ownedTags)
      implements Fact {
    private static final Pattern BETWEEN_TAGS = Pattern.compile("[^\\p{L}\\p{N}_.-]+");

    public EffectBlocked(String effect, @Nullable String reason, @Nullable List<String> ownedTags) {
      this(
          effect,
          reason,
          BlockReason.of(reason),
          reason == null ? List.of() : List.of(BETWEEN_TAGS.split(reason)),
          ownedTags);
    }
  }

  /**
   * An observed value.
   *
   * @param base null for a plain float attribute, or where a log does not print it
   * @param previous the value before, where a log prints it
   * @param handle the effect whose arrival or removal moved it, where a log shows that
   * @param replicates false if the property is known not to be marked for replication
   */
  record Attribute(
      String attribute,
      float current,
      @Nullable Float base,
      ValueCause cause,
      @Nullable List<Modifier> mods,
      @Nullable Float previous,
      long handle,
      boolean replicates)
      implements Fact {}

  /** The server told clients about a cue, by multicast or through the replicated list. */
  record CueSent(String cue, CueEvent event, Map<String, String> params, boolean viaList)
      implements Fact {}

  /**
   * A cue was handled on this machine.
   *
   * @param params each parameter as JSON text
   * @param effect the effect that played it, where that could be worked out
   */
  record CuePlayed(
      String cue,
      CueEvent event,
      Origin origin,
      Map<String, String> params,
      @Nullable String effect)
      implements Fact {}

  record Tag(String tag, int count) implements Fact {}

  /**
   * A gameplay event was sent.
   *
   * @param startedAbility whether it triggered a predicted ability. The server gets that activation
   *     by RPC, and need not fire the event
   */
  record EventFired(String tag, boolean startedAbility) implements Fact {}

  record MontageStarted(String montage) implements Fact {}

  record MontageStopped(String montage) implements Fact {}

  /**
   * A warning or an error that the engine logged.
   *
   * @param kind null if its wording is not known
   * @param name the kind's label, the shape of an unknown wording, or what a capture calls it
   * @param about the assets and tags that the text names
   */
  record EngineWarning(@Nullable WarningKind kind, String name, String text, List<Mention> about)
      implements Fact {
    /** The cue that the limit on multicasts dropped, if the warning says that and names one. */
    public @Nullable String throttledCue() {
      for (Mention named : about) {
        if (kind == WarningKind.CUE_THROTTLED && named.kind() == Mention.Kind.CUE) {
          return named.name();
        }
      }
      return null;
    }
  }

  /** Events are missing here. */
  record Dropped(long count, Gap gap) implements Fact {}

  /**
   * The stream could not show the other side's news until now.
   *
   * @param seconds for how long; NaN for a disconnect, which lasts from the last that was heard
   */
  record Stalled(Stall.Kind kind, double seconds) implements Fact {}

  /**
   * Something outside the ability system that can explain a symptom. No tracker or rule is given
   * it.
   *
   * @param side the one that printed it
   * @param actor the character that was corrected, or the connection's player controller
   * @param distance how far off a corrected character was, as printed
   */
  record Incident(Kind kind, Side side, @Nullable String actor, @Nullable String distance)
      implements Fact {
    /** What happened. */
    public enum Kind {
      CORRECTION,
      TIMEOUT,
      CLOSE
    }
  }

  record End() implements Fact {}

  /** Why events are missing. */
  enum Gap implements Labelled {
    /** The writer lost them, or a live stream was left behind. */
    LOST,
    /** A line that could not be read may have held one. */
    UNREADABLE,
    /** The world was torn down or the connection closed, which ends effects without a line. */
    TRAVEL
  }
}
