package gastrace.parsers.capture;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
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
  /** Keeps sums and differences of times finite. */
  private static final double MAX_SECONDS = 1e15;

  @Nullable String ev, stream, side, actor, source, client;
  double t = Double.NaN;
  @Nullable Long frame;
  int key = Event.UNKNOWN;
  int spec = Event.UNKNOWN;
  boolean serverKey;
  List<String> inferred = List.of();

  @Nullable String format, player, engine, start, process;
  long version = CaptureJson.VERSION;
  @Nullable Integer session;
  boolean listen;
  Map<String, String> cvars = Map.of();
  @Nullable List<String> records;

  @Nullable
  String name, owner, mode, avatar, was, rpc, ability, reason, check, effect, origin, policy;
  @Nullable String attribute, cause, cue, event, via, tag, montage, text, gap;
  boolean setsAvatar, cancelled;
  boolean scalesWithStacks = true;
  int parent, root;
  long handle = Fact.NO_HANDLE;
  double duration = Double.NaN;
  double period;
  @Nullable Long count;
  @Nullable Integer stacks;
  @Nullable Boolean inhibited;
  @Nullable Float current, base, previous;
  @Nullable List<Modifier> mods;
  @Nullable List<String> ownedTags;
  List<String> targets = List.of(), executions = List.of(), tags = List.of(), cues = List.of();
  Map<String, String> params = Map.of();

  /** The first field with a wrong value. It matters only if the kind of event is one we know. */
  @Nullable MalformedEvent fault;

  static CaptureObject parse(byte[] bytes, int from, int to, JsonValues values) throws IOException {
    try (JsonParser json = CaptureJson.FACTORY.createParser(bytes, from, to - from)) {
      if (json.nextToken() != JsonToken.START_OBJECT) {
        throw new MalformedEvent("not a JSON object");
      }
      CaptureObject object = new CaptureObject();
      for (String field = json.nextFieldName(); field != null; field = json.nextFieldName()) {
        JsonToken token = json.nextToken();
        object.setsAvatar |= field.equals("avatar");
        if (token != JsonToken.VALUE_NULL) {
          object.readOrNote(json, field, values);
        }
      }
      if (json.nextToken() != null) {
        throw new MalformedEvent("more text follows the JSON object");
      }
      return object;
    }
  }

  private void readOrNote(JsonParser json, String field, JsonValues values) throws IOException {
    try {
      read(json, field, values);
    } catch (MalformedEvent e) {
      fault = fault == null ? e : fault;
      while (json.getParsingContext().getNestingDepth() > 1) {
        json.nextToken();
      }
    }
  }

  private void read(JsonParser json, String field, JsonValues values) throws IOException {
    switch (field) {
      case "ev" -> ev = values.text(json, field);
      case "t" -> t = seconds(json);
      case "frame" -> frame = JsonValues.whole(json, field);
      case "actor" -> actor = values.text(json, field);
      case "key" -> key = JsonValues.whole(json, field, 0, KeyCounter.MAX_KEY);
      case "client" -> client = values.text(json, field);
      case "stream" -> stream = values.text(json, field);
      case "side" -> side = values.text(json, field);
      case "source" -> source = values.text(json, field);
      case "spec" -> spec = JsonValues.whole(json, field, Event.UNKNOWN, Integer.MAX_VALUE);
      case "serverKey" -> serverKey = JsonValues.flag(json, field);
      case "inferred" -> inferred = values.texts(json, field);
      case "ability" -> ability = values.text(json, field);
      case "effect" -> effect = values.text(json, field);
      case "origin" -> origin = values.text(json, field);
      case "policy" -> policy = values.text(json, field);
      case "handle" -> handle = JsonValues.handle(json, field);
      case "attribute" -> attribute = values.text(json, field);
      case "current" -> current = (float) JsonValues.number(json, field);
      case "base" -> base = (float) JsonValues.number(json, field);
      case "cause" -> cause = values.text(json, field);
      case "cue" -> cue = values.text(json, field);
      case "event" -> event = values.text(json, field);
      case "tag" -> tag = values.text(json, field);
      case "count" -> count = JsonValues.whole(json, field);
      case "rpc" -> rpc = values.text(json, field);
      default -> readRarer(json, field, values);
    }
  }

  private void readRarer(JsonParser json, String field, JsonValues values) throws IOException {
    switch (field) {
      case "parent" -> parent = JsonValues.whole(json, field, 0, KeyCounter.MAX_KEY);
      case "root" -> root = JsonValues.whole(json, field, 0, KeyCounter.MAX_KEY);
      case "cancelled" -> cancelled = JsonValues.flag(json, field);
      case "reason" -> reason = String.join(", ", values.texts(json, field));
      case "check" -> check = values.text(json, field);
      case "targets" -> targets = values.texts(json, field);
      case "mods" -> mods = values.modifiers(json);
      case "stacks" -> stacks = JsonValues.whole(json, field, 0, Integer.MAX_VALUE);
      case "scalesWithStacks" -> scalesWithStacks = JsonValues.flag(json, field);
      case "duration" -> duration = JsonValues.number(json, field);
      case "period" -> period = JsonValues.number(json, field);
      case "executions" ->
          executions =
              json.currentToken().isBoolean()
                  ? (json.getBooleanValue() ? List.of("Execution") : List.of())
                  : values.texts(json, field);
      case "tags" -> tags = values.texts(json, field);
      case "cues" -> cues = values.texts(json, field);
      case "inhibited" -> inhibited = JsonValues.flag(json, field);
      case "ownedTags" -> ownedTags = values.texts(json, field);
      case "previous" -> previous = (float) JsonValues.number(json, field);
      case "params" -> params = JsonValues.members(json);
      case "via" -> via = values.text(json, field);
      case "montage" -> montage = values.text(json, field);
      case "name" -> name = values.text(json, field);
      case "owner" -> owner = values.text(json, field);
      case "mode" -> mode = values.text(json, field);
      case "avatar" -> avatar = values.text(json, field);
      case "was" -> was = values.text(json, field);
      case "text" -> text = values.text(json, field);
      case "gap" -> gap = values.text(json, field);
      case "format" -> format = values.text(json, field);
      case "version" -> version = JsonValues.whole(json, field);
      case "player" -> player = values.text(json, field);
      case "session" -> session = JsonValues.whole(json, field, 0, Integer.MAX_VALUE);
      case "listen" -> listen = JsonValues.flag(json, field);
      case "engine" -> engine = values.text(json, field);
      case "cvars" -> cvars = JsonValues.members(json);
      case "records" -> records = values.texts(json, field);
      case "start" -> start = values.text(json, field);
      case "logProcess" -> process = values.text(json, field);
      default -> json.skipChildren();
    }
  }

  private static double seconds(JsonParser json) throws IOException {
    double seconds = JsonValues.number(json, "t");
    if (!(Math.abs(seconds) < MAX_SECONDS)) {
      throw new MalformedEvent("\"t\" must be a finite number of seconds");
    }
    return seconds;
  }

  boolean isHeader() {
    return "header".equals(ev);
  }
}
