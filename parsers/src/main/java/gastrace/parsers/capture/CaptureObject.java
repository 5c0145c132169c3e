package gastrace.parsers.capture;

import gastrace.parsers.event.Event;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.KeyCounter;
import gastrace.parsers.event.Modifier;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The fields of one capture line, in whatever order they came. Absent and null are the same. */
final class CaptureObject {
  static final long NO_FRAME = Long.MIN_VALUE;

  /** Keeps sums and differences of times finite. */
  private static final double MAX_SECONDS = 1e15;

  @Nullable String ev, stream, side, actor, source, client;
  double t;
  long frame;
  int key, spec;
  boolean serverKey;
  List<String> inferred;

  @Nullable String format, player, engine, map, start, process;
  long version;
  @Nullable Integer session;
  boolean listen;
  Map<String, String> cvars;
  @Nullable List<String> records;

  @Nullable
  String name, owner, mode, avatar, was, rpc, ability, reason, check, effect, origin, policy;
  @Nullable String attribute, cause, cue, event, via, tag, montage, text, gap;
  boolean setsOwner, setsAvatar, cancelled, scalesWithStacks, replicates;
  int parent, root;
  long handle;
  double duration, period;
  @Nullable Long count;
  @Nullable Integer stacks;
  @Nullable Boolean inhibited;
  @Nullable Float current, base, previous;
  @Nullable List<Modifier> mods;
  @Nullable List<String> ownedTags;

  /** What the name and the text of an {@code engine.warning} say. */
  Fact.@Nullable EngineWarning warning;

  List<String> targets, executions, tags, cues;
  Map<String, String> params;

  /** The first field with a wrong value. It matters only if the kind of event is one we know. */
  @Nullable MalformedEvent fault;

  CaptureObject() {
    clear();
  }

  /** Makes it fit for another line. A new one for each would double what a decoder allocates. */
  void clear() {
    ev =
        stream = side = actor = source = client = format = player = engine = start = process = null;
    name = owner = mode = avatar = was = rpc = ability = reason = check = effect = null;
    origin = policy = attribute = cause = cue = event = via = tag = montage = text = gap = null;
    map = null;
    session = stacks = null;
    current = base = previous = null;
    records = ownedTags = null;
    warning = null;
    count = null;
    inhibited = null;
    mods = null;
    fault = null;
    inferred = targets = executions = tags = cues = List.of();
    cvars = params = Map.of();
    serverKey = listen = setsOwner = setsAvatar = cancelled = false;
    scalesWithStacks = replicates = true;
    key = spec = Event.UNKNOWN;
    parent = root = 0;
    t = duration = Double.NaN;
    period = 0;
    frame = NO_FRAME;
    handle = Fact.NO_HANDLE;
    version = CaptureJson.VERSION;
  }

  /** Takes the fields of the reader's open object. */
  void read(FieldReader in) throws IOException {
    for (Field field = in.nextField(); field != null; field = in.nextField()) {
      setsOwner |= field == Field.OWNER;
      setsAvatar |= field == Field.AVATAR;
      try {
        if (!in.isNull()) {
          read(field, in);
        }
      } catch (MalformedEvent e) {
        fault = fault == null ? e : fault;
        in.recover();
      }
    }
  }

  private void read(Field field, FieldReader in) throws IOException {
    switch (field) {
      case EV -> ev = in.text(field);
      case T -> t = seconds(in);
      case FRAME -> frame = in.whole(field);
      case ACTOR -> actor = in.text(field);
      case KEY -> key = in.whole(field, 0, KeyCounter.MAX_KEY);
      case CLIENT -> client = in.text(field);
      case STREAM -> stream = in.text(field);
      case SPEC -> spec = in.whole(field, Event.UNKNOWN, Integer.MAX_VALUE);
      case ABILITY -> ability = in.text(field);
      case ATTRIBUTE -> attribute = in.text(field);
      case CURRENT -> current = (float) in.number(field);
      case BASE -> base = (float) in.number(field);
      case CAUSE -> cause = in.text(field);
      case CUE -> cue = in.text(field);
      case EVENT -> event = in.text(field);
      case TAG -> tag = in.text(field);
      case COUNT -> count = in.whole(field);
      default -> readRarer(field, in);
    }
  }

  private void readRarer(Field field, FieldReader in) throws IOException {
    switch (field) {
      case SIDE -> side = in.text(field);
      case SOURCE -> source = in.text(field);
      case SERVER_KEY -> serverKey = in.flag(field);
      case INFERRED -> inferred = in.texts(field);
      case EFFECT -> effect = in.text(field);
      case ORIGIN -> origin = in.text(field);
      case POLICY -> policy = in.text(field);
      case HANDLE -> handle = in.handle();
      case RPC -> rpc = in.text(field);
      case PARENT -> parent = in.whole(field, 0, KeyCounter.MAX_KEY);
      case ROOT -> root = in.whole(field, 0, KeyCounter.MAX_KEY);
      case CANCELLED -> cancelled = in.flag(field);
      case REASON -> reason = String.join(", ", in.texts(field));
      case CHECK -> check = in.text(field);
      case TARGETS -> targets = in.texts(field);
      case MODS -> mods = ModifierList.read(in);
      case STACKS -> stacks = in.whole(field, 0, Integer.MAX_VALUE);
      case SCALES_WITH_STACKS -> scalesWithStacks = in.flag(field);
      case DURATION -> duration = in.number(field);
      case PERIOD -> period = in.number(field);
      case EXECUTIONS ->
          executions =
              in.isFlag() ? (in.flag(field) ? List.of("Execution") : List.of()) : in.texts(field);
      case TAGS -> tags = in.texts(field);
      case CUES -> cues = in.texts(field);
      case INHIBITED -> inhibited = in.flag(field);
      case OWNED_TAGS -> ownedTags = in.texts(field);
      case PREVIOUS -> previous = (float) in.number(field);
      case REPLICATES -> replicates = in.flag(field);
      case PARAMS -> params = in.members();
      case VIA -> via = in.text(field);
      case MONTAGE -> montage = in.text(field);
      case NAME -> name = in.text(field);
      case OWNER -> owner = in.text(field);
      case MODE -> mode = in.text(field);
      case AVATAR -> avatar = in.text(field);
      case WAS -> was = in.text(field);
      case TEXT -> text = in.text(field);
      case GAP -> gap = in.text(field);
      case FORMAT -> format = in.text(field);
      case VERSION -> version = in.whole(field);
      case PLAYER -> player = in.text(field);
      case SESSION -> session = in.whole(field, 0, Integer.MAX_VALUE);
      case LISTEN -> listen = in.flag(field);
      case ENGINE -> engine = in.text(field);
      case MAP -> map = in.text(field);
      case CVARS -> cvars = in.members();
      case RECORDS -> records = in.texts(field);
      case START -> start = in.text(field);
      case LOG_PROCESS -> process = in.text(field);
      default -> in.skipValue();
    }
  }

  private static double seconds(FieldReader in) throws IOException {
    double seconds = in.number(Field.T);
    if (!(Math.abs(seconds) < MAX_SECONDS)) {
      throw new MalformedEvent("\"t\" must be a finite number of seconds");
    }
    return seconds;
  }

  boolean isHeader() {
    return "header".equals(ev);
  }
}
