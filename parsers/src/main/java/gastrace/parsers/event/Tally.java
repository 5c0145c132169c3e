package gastrace.parsers.event;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What one input held, and what in it could not be used. */
public final class Tally {
  private static final int MAX_SAMPLES = 5;
  private static final int MAX_QUOTE = 100;

  /** A line that was not used, and why. */
  public record Problem(String path, long line, String cause) {
    @Override
    public String toString() {
      return path + ":" + line + ": " + cause;
    }
  }

  private final String path;
  private final boolean capture;
  private final Set<Side> sides = EnumSet.noneOf(Side.class);
  private final List<Problem> malformedSamples = new ArrayList<>();
  private final List<Problem> unrecognisedSamples = new ArrayList<>();
  private final Set<String> notices = new LinkedHashSet<>();
  private final Set<String> faults = new LinkedHashSet<>();
  private final Set<String> doubts = new LinkedHashSet<>();
  private final Set<String> switches = new HashSet<>();
  private @Nullable EngineVersion engine;
  private boolean knownFormat;
  private long lines;
  private long events;
  private long understood;
  private long unrecognised;
  private long unreadPlay;
  private long malformed;

  public Tally(String path, boolean capture) {
    this.path = path;
    this.capture = capture;
  }

  public void countLine() {
    lines++;
  }

  public void countEvent() {
    events++;
  }

  /** Counts a line about play that was read. */
  public void countUnderstood() {
    understood++;
  }

  /** {@code aboutPlay} is whether the line could hide prediction. */
  public void countUnrecognised(long line, boolean aboutPlay, Supplier<String> cause) {
    unreadPlay += aboutPlay ? 1 : 0;
    if (unrecognised++ < MAX_SAMPLES) {
      unrecognisedSamples.add(new Problem(path, line, cause.get()));
    }
  }

  /** Counts a message of the ability system whose wording is not in the table. */
  public void countUnknownMessage(long line, boolean aboutPlay, String text) {
    countUnrecognised(
        line,
        aboutPlay,
        () ->
            "unknown message \""
                + (text.length() > MAX_QUOTE ? text.substring(0, MAX_QUOTE) + "..." : text)
                + "\"");
  }

  public void countMalformed(long line, String cause) {
    if (malformed++ < MAX_SAMPLES) {
      malformedSamples.add(new Problem(path, line, cause));
    }
  }

  public void sawSide(Side side) {
    sides.add(side);
  }

  public void sawEngine(@Nullable EngineVersion version) {
    if (version != null) {
      engine = version;
    }
  }

  /** Notes a log category that is verbose, or a console variable that is on. */
  public void sawSwitch(String name) {
    switches.add(name);
  }

  public boolean showsSwitch(String name) {
    return switches.contains(name);
  }

  public void notice(String text) {
    notices.add(path + ": " + text);
  }

  /** Notes a reason why the input as a whole cannot be trusted, if there is one. */
  public void fault(@Nullable String text) {
    if (text != null) {
      faults.add(path + ": " + text);
    }
  }

  /** Notes that an option gave the input another side than the one that it states. */
  public void contradicts(Side given, Side stated) {
    fault("it was given with --" + given.label() + ", but it is a " + stated.label() + "'s");
  }

  /** Notes the version that the user gave and the one that the input states, where both exist. */
  public void compareEngines(@Nullable EngineVersion given, @Nullable EngineVersion stated) {
    if (given == null || stated == null || given.equals(stated)) {
      return;
    }
    String text = "it states engine " + stated.text() + ", but was read as " + given.text();
    if (given.major() == stated.major() && given.minor() == stated.minor()) {
      notice(text + " because of --engine");
    } else {
      doubts.add(path + ": " + text + "; leave out --engine, or give the version that wrote it");
    }
  }

  /** Notes a line that is in a format of ours, whatever it is about. */
  public void sawKnownFormat() {
    knownFormat = true;
  }

  /** The faults, and what else keeps the input from passing although its findings stand. */
  public List<String> reasonsNotToPass() {
    List<String> reasons = new ArrayList<>(faults());
    reasons.addAll(doubts);
    return reasons;
  }

  /** A sentence for each reason why the input as a whole cannot be trusted. */
  public List<String> faults() {
    if (knownFormat || understood > 0) {
      return List.copyOf(faults);
    }
    return List.of(
        lines == 0
            ? path + ": it is empty"
            : path
                + ": not one line was understood; give the log as the engine wrote it, or a capture");
  }

  /** The counts of all the streams of one file. */
  public static Tally sum(String path, List<Tally> parts) {
    Tally total =
        new Tally(path, !parts.isEmpty() && parts.stream().allMatch(part -> part.capture));
    parts.forEach(total::include);
    return total;
  }

  private void include(Tally other) {
    lines += other.lines;
    events += other.events;
    understood += other.understood;
    unrecognised += other.unrecognised;
    unreadPlay += other.unreadPlay;
    malformed += other.malformed;
    knownFormat |= other.knownFormat;
    faults.addAll(other.faults);
    doubts.addAll(other.doubts);
    sides.addAll(other.sides);
    switches.addAll(other.switches);
    notices.addAll(other.notices);
    malformedSamples.addAll(other.malformedSamples);
    unrecognisedSamples.addAll(other.unrecognisedSamples);
    sawEngine(other.engine);
  }

  public String path() {
    return path;
  }

  /** Either {@code log} or {@code capture}. */
  public String format() {
    return capture ? "capture" : "log";
  }

  /** One of {@code client}, {@code server}, {@code both} and {@code unknown}. */
  public String side() {
    if (sides.size() == 1) {
      return sides.iterator().next().label();
    }
    return sides.isEmpty() ? "unknown" : "both";
  }

  public @Nullable EngineVersion engine() {
    return engine;
  }

  public long lines() {
    return lines;
  }

  public long events() {
    return events;
  }

  public long unrecognised() {
    return unrecognised;
  }

  public long malformed() {
    return malformed;
  }

  /** Whether so much was unreadable that the silence of the rest proves nothing. */
  public boolean poorlyUnderstood() {
    return (unreadPlay + malformed) * 2 > understood;
  }

  /** The first few malformed lines. */
  public List<Problem> malformedSamples() {
    return malformedSamples;
  }

  /** The first few unrecognised lines. */
  public List<Problem> unrecognisedSamples() {
    return unrecognisedSamples;
  }

  public Set<String> notices() {
    return notices;
  }
}
