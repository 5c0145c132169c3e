package gastrace.parsers.unreal;

import gastrace.parsers.event.Tally;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;

/** Accounts for the ability system's lines that no wording fits. Each log has its own. */
final class UnknownLines {
  private static final int MAX_PIECES = 5;

  /** A line with one of these may have been the verdict or the ack that a rule misses. */
  private static final List<String> KEY_WORDS =
      List.of("OnRep [", "PredictionKey: [", "Blocked by", "ClientActivateAbilityFailed");

  /** In lower case. A line about an active effect matters if it says that the effect changed. */
  private static final List<String> EFFECT_CHANGES = List.of("remov", "added", "stackcount");

  /** Lines of play have these. Many unknown ones mean that the wordings have changed. */
  private static final List<String> PLAY_WORDS =
      List.of(
          "PredictionKey",
          "Activated",
          "Ended",
          "Confirmed",
          "Rejecting",
          "Applied",
          "Added",
          "Executed",
          "Removing",
          "Removed",
          "OnActive",
          "WhileActive",
          "NewValue");

  private final Tally tally;
  private final Consumer<LogMessage> out;
  private final MessageReader reader = new MessageReader();
  private final UnknownWarnings warnings = new UnknownWarnings();

  /** The last unknown line, and the lines after it that have no prefix. */
  private final List<String> pieces = new ArrayList<>();

  private long firstLine;
  private boolean leftGap;
  private boolean noticedWrapping;

  UnknownLines(Tally tally, Consumer<LogMessage> out) {
    this.tally = tally;
    this.out = out;
  }

  /** {@code playing} is whether any key has been seen, before which a process is starting up. */
  void read(LinePrefix line, long number, boolean playing) {
    String text = line.messageText().strip();
    if (text.isEmpty()) {
      return;
    }
    pieces.clear();
    pieces.add(text);
    firstLine = number;
    boolean warning = line.verbosity().isWarningOrWorse();
    if (warning) {
      out.accept(warning(text, number));
    }
    boolean resolving = mayResolve(text);
    leftGap = resolving;
    if (resolving) {
      out.accept(new LogMessage(MessageKind.UNREADABLE, number));
    }
    if (resolving || !warning) {
      tally.countUnknownMessage(number, resolving || (playing && isAboutPlay(text)), text);
    }
  }

  private LogMessage warning(String text, long number) {
    LogMessage message = new LogMessage(MessageKind.WARNING, number);
    message.warning = warnings.of(text);
    return message;
  }

  static boolean isAboutPlay(String text) {
    return hasAny(text, PLAY_WORDS);
  }

  static boolean mayResolve(String text) {
    boolean aboutEffect = text.contains("Def: ") && text.contains("Handle: ");
    if (aboutEffect && hasAny(text.toLowerCase(Locale.ROOT), EFFECT_CHANGES)) {
      return true;
    }
    // The engine prints an effect with its key, even if it has none.
    return hasAny(aboutEffect ? text.replace("PredictionKey: [0/0]", "") : text, KEY_WORDS);
  }

  private static boolean hasAny(String text, List<String> words) {
    for (String word : words) {
      if (text.contains(word)) {
        return true;
      }
    }
    return false;
  }

  /** Takes a line without a prefix that {@link #awaitsRest} was true of. */
  void readRest(String text) {
    pieces.add(text.strip());
    LogMessage spaced = reader.read(String.join(" ", pieces), false);
    LogMessage whole = spaced != null ? spaced : reader.read(String.join("", pieces), false);
    if (whole == null) {
      return;
    }
    pieces.clear();
    if (!leftGap && !whole.kind.isIgnored() && whole.kind != MessageKind.WARNING) {
      out.accept(new LogMessage(MessageKind.UNREADABLE, firstLine));
    }
    if (!noticedWrapping) {
      noticedWrapping = true;
      tally.notice(
          "long lines were wrapped, first at line "
              + firstLine
              + ", and could not be read; use the log file as the engine wrote it");
    }
  }

  /** Whether this line may be the rest of the unknown line before it. */
  boolean awaitsRest(long number) {
    return !pieces.isEmpty() && pieces.size() < MAX_PIECES && number == firstLine + pieces.size();
  }
}
