package gastrace.parsers.unreal;

import gastrace.parsers.event.DecodeOptions;
import gastrace.parsers.event.EngineProfile;
import gastrace.parsers.event.EngineVersion;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Side;
import gastrace.parsers.event.StreamHeader;
import gastrace.parsers.event.Tally;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a log has shown of its process: side, version, settings, and which lines are switched on.
 */
final class LogProfile {
  private static final String CUE_SWITCH = "AbilitySystem.DisplayGameplayCues";
  private static final List<String> SETTINGS =
      Stream.concat(EngineProfile.SETTINGS.stream(), Stream.of(CUE_SWITCH)).toList();
  private static final Pattern VALUE = Pattern.compile("(?i).(?:(\\d{1,6})|(true)|false)");

  private final DecodeOptions options;
  private final Map<String, String> cvars = new TreeMap<>();
  private final Set<Side> proven = EnumSet.noneOf(Side.class);
  private final Set<MessageKind> seen = EnumSet.noneOf(MessageKind.class);
  private final Set<Category> raised = EnumSet.noneOf(Category.class);
  private final Set<Category> verbose = EnumSet.noneOf(Category.class);
  private @Nullable EngineVersion stated;
  private @Nullable EngineVersion oldest;
  private EngineVersion newest = EngineVersion.ASSUMED;
  private @Nullable Side role;
  private boolean editor;
  private boolean authority;
  private boolean keyLines;
  private boolean activatedWhileRaised;
  private boolean predictedWhileRaised;
  private int revision;

  LogProfile(DecodeOptions options) {
    this.options = options;
    this.stated = options.fileContext().engine();
  }

  static @Nullable EngineVersion versionIn(LinePrefix line) {
    return EngineVersion.parse(line.messageText().substring("Engine Version: ".length()).strip());
  }

  void note(Landmark landmark, LinePrefix line) {
    revision++;
    switch (landmark) {
      case VERSION -> stated = versionIn(line);
      case SERVING -> proven.add(Side.SERVER);
      case JOINING -> proven.add(Side.CLIENT);
      case SESSION_START -> editor = true;
      case COMMAND_LINE, SETTING, VERBOSITY_RAISED -> noteSwitches(line.messageText());
      default -> {}
    }
  }

  private void noteSwitches(String text) {
    cvars.putAll(settingsIn(text));
    raised.addAll(raisedIn(text));
  }

  /** Takes numbers and booleans only: a command line may hold secrets. */
  static Map<String, String> settingsIn(String text) {
    Map<String, String> cvars = new TreeMap<>();
    for (String name : SETTINGS) {
      int at = text.lastIndexOf(name);
      Matcher value = VALUE.matcher(text);
      if (at >= 0 && value.region(at + name.length(), text.length()).lookingAt()) {
        cvars.put(
            name, value.group(1) != null ? value.group(1) : value.group(2) != null ? "1" : "0");
      }
    }
    return cvars;
  }

  static Set<Category> raisedIn(String text) {
    Set<Category> raised = EnumSet.noneOf(Category.class);
    String lower =
        text.toLowerCase(Locale.ROOT)
            .replace(" verbosity has been raised to", "")
            .replace("veryverbose", "verbose");
    for (Category category : Category.values()) {
      if (category.isAbilitySystem()
          && lower.contains(category.logName().toLowerCase(Locale.ROOT) + " verbose")) {
        raised.add(category);
      }
    }
    return raised;
  }

  void noteRole(String gauntletRole) {
    role =
        gauntletRole.equals("Server")
            ? Side.SERVER
            : gauntletRole.equals("Client") ? Side.CLIENT : null;
  }

  void note(LogMessage message, Wording wording, LinePrefix line) {
    Side side = message.provenSide();
    boolean changed = seen.add(message.kind) || (side != null && !proven.contains(side));
    if (side != null) {
      proven.add(side);
    }
    activatedWhileRaised |=
        message.kind == MessageKind.ACTIVATED
            && message.hasClientKey()
            && raised.contains(Category.PREDICTION_KEY);
    predictedWhileRaised |=
        message.kind == MessageKind.NO_CUE && raised.contains(Category.GAMEPLAY_EFFECTS);
    authority |= message.side == Side.SERVER;
    if (line.verbosity().compareTo(Verbosity.VERBOSE) >= 0) {
      boolean keys =
          line.category() == Category.ABILITY_SYSTEM || message.kind == MessageKind.CAUGHT_UP;
      changed |= verbose.add(line.category()) || (keys && !keyLines);
      keyLines |= keys;
    }
    if (stated == null) {
      if (oldest == null || !oldest.atLeast(wording.from.major(), wording.from.minor())) {
        oldest = wording.from;
        changed = true;
      }
      if (!wording.until.atLeast(newest.major(), newest.minor())) {
        newest = wording.until;
        changed = true;
      }
    }
    revision += changed ? 1 : 0;
  }

  /** Changes whenever {@link #header} may. */
  int revision() {
    return revision;
  }

  /** The one side that wrote the log; null if both did, or nothing tells. */
  @Nullable Side onlySide() {
    if (options.side() != null) {
      return options.side();
    } else if (proven.size() == 1) {
      // An editor whose server is not in sight may be playing as a client of another process.
      return proven.contains(Side.CLIENT) ? Side.CLIENT : editor ? null : Side.SERVER;
    } else if (!proven.isEmpty() || editor) {
      return null;
    }
    return role != null ? role : authority ? Side.SERVER : null;
  }

  boolean knowsSides() {
    return options.side() != null || role != null || editor || !proven.isEmpty();
  }

  boolean isMixed() {
    return options.side() == null && (editor || proven.size() == 2);
  }

  void describe(Tally tally) {
    Side only = onlySide();
    if (isMixed()) {
      tally.sawSide(Side.CLIENT);
      tally.sawSide(Side.SERVER);
    } else if (only != null) {
      tally.sawSide(only);
    }
    tally.sawEngine(options.engine() != null ? options.engine() : stated);
    tally.compareEngines(options.engine(), stated);
    for (Category category : Category.values()) {
      if (raised.contains(category) || verbose.contains(category)) {
        tally.sawSwitch(category.logName());
      }
    }
    if (logsCues()) {
      tally.sawSwitch(CUE_SWITCH);
    }
    Side given = options.side();
    if (given != null && !editor && proven.size() == 1 && !proven.contains(given)) {
      tally.contradicts(given, proven.iterator().next());
    }
    if (isFiltered()) {
      tally.fault(
          "it turns on LogPredictionKey and has predicted activations, but no line of that"
              + " category; it was probably filtered, so give the whole log");
    }
    if (lacksEffectLines()) {
      tally.fault(
          "it turns on LogGameplayEffects and has predicted effects, but no verbose line of that"
              + " category; it was probably filtered, so give the whole log");
    }
    EngineVersion assumed = engine();
    if (tally.engine() == null && assumed != null) {
      tally.notice(
          "no engine version is stated, so the wording was read as "
              + assumed.text()
              + "; --engine overrides that");
    }
  }

  /** A client prints a line of this category for every activation. A 5.4.1 server prints none. */
  private boolean isFiltered() {
    EngineVersion engine = engine();
    return (onlySide() != Side.SERVER || (engine != null && engine.atLeast(5, 5)))
        && raised.contains(Category.PREDICTION_KEY)
        && !verbose.contains(Category.PREDICTION_KEY)
        && activatedWhileRaised;
  }

  /** From 5.4 the category prints a verbose line for every effect that is applied. */
  private boolean lacksEffectLines() {
    EngineVersion engine = engine();
    return predictedWhileRaised
        && !verbose.contains(Category.GAMEPLAY_EFFECTS)
        && engine != null
        && engine.atLeast(5, 4);
  }

  boolean hasSeen(MessageKind kind) {
    return seen.contains(kind);
  }

  private @Nullable EngineVersion engine() {
    if (options.engine() != null || stated != null) {
      return options.engine() != null ? options.engine() : stated;
    }
    return oldest == null || !newest.atLeast(oldest.major(), oldest.minor()) ? oldest : newest;
  }

  StreamHeader header(Side side, double start) {
    Set<EventCategory> records = EnumSet.noneOf(EventCategory.class);
    if (options.fileContext().captured() || hasKeys(side)) {
      records.add(EventCategory.KEYS);
    }
    if (hasEffects(side)) {
      records.add(EventCategory.EFFECTS);
    }
    if (side == Side.CLIENT && logsCues()) {
      records.add(EventCategory.CUES);
    }
    return new StreamHeader(
        null,
        options.session(),
        false,
        engine(),
        null,
        new TreeMap<>(cvars),
        records,
        options.process(),
        start);
  }

  private boolean logsCues() {
    return hasSeen(MessageKind.CUE_ROUTED) || !cvars.getOrDefault(CUE_SWITCH, "0").equals("0");
  }

  private boolean hasKeys(Side side) {
    if (side == Side.SERVER) {
      return hasSeen(MessageKind.ACTIVATED) || (keyLines && hasSeen(MessageKind.WINDOW_CLOSED));
    }
    // Catch-ups should print if sends do. A removal that no rejection explains shows that they do
    // not.
    return keyLines
        || (hasSeen(MessageKind.SENT)
            && (hasSeen(MessageKind.FAILED) || !hasSeen(MessageKind.REMOVING)));
  }

  /**
   * Additions print at Log and removals at Verbose; some builds lose the first and keep the second.
   */
  private boolean hasEffects(Side side) {
    if (hasSeen(MessageKind.OLD_APPLIED)) {
      return keyLines;
    }
    boolean additions =
        hasSeen(MessageKind.ADDED) || (side == Side.SERVER && hasSeen(MessageKind.EXECUTED));
    EngineVersion engine = engine();
    return additions
        ? verbose.contains(Category.GAMEPLAY_EFFECTS)
        : raised.contains(Category.GAMEPLAY_EFFECTS)
            && !hasSeen(MessageKind.APPLIED)
            && engine != null
            && engine.atLeast(5, 4);
  }
}
