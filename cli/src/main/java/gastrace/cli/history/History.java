package gastrace.cli.history;

import gastrace.parsers.event.Fact;
import gastrace.parsers.ledger.KeyId;
import gastrace.parsers.model.Model;
import gastrace.parsers.model.Tolerance;
import gastrace.rules.engine.Finding;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** All that is remembered of a trace. */
public final class History {
  private static final List<Field> ALWAYS_NOTED =
      List.of(Field.EV, Field.ABILITY, Field.ATTRIBUTE, Field.CUE);

  private final Events events = new Events();
  private final Effects effects = new Effects();
  private final List<Session> sessions = new ArrayList<>();
  private final List<Finding> findings = new ArrayList<>();
  private final Map<Integer, Key> latestByNumber = new HashMap<>();
  private final Map<String, String> sharedText = new HashMap<>();
  private final Map<Field, Set<String>> names = new EnumMap<>(Field.class);
  private final Map<Kept<?>, List<?>> rows = new LinkedHashMap<>();
  private Tolerance tolerance = Tolerance.DEFAULT;

  /** {@code kept} lists the records to keep besides events, keys and values. */
  public History(List<Kept<?>> kept) {
    kept.forEach(each -> rows.put(each, new ArrayList<>()));
  }

  /** Call it before the match's first event. */
  public void record(Model model) {
    tolerance = model.tolerance();
    MatchRecorder match = new MatchRecorder(this, model);
    rows.keySet().forEach(kept -> start(kept, model, match));
  }

  private <T> void start(Kept<T> kept, Model model, MatchRecorder match) {
    kept.start(model, match, rows(kept));
  }

  /** In the order in which they settled, which is not that of their events. */
  @SuppressWarnings("unchecked") // Each list is filled by its own Kept.
  public <T> List<T> rows(Kept<T> kept) {
    return (List<T>) Objects.requireNonNull(rows.get(kept), "these records were not kept");
  }

  /** The one by which the rules judged the trace. */
  public Tolerance tolerance() {
    return tolerance;
  }

  Key newKey(
      Session session,
      @Nullable RecordedStream stream,
      @Nullable String client,
      @Nullable Integer number,
      double time) {
    Key key = new Key(events.keys().size(), session, stream, client, number, time);
    events.keys().add(key);
    if (number != null) {
      key.sameNumberBefore = latestByNumber.put(number, key);
    }
    return key;
  }

  /** The last key of a player with this number to open in a session by some time. */
  @Nullable Key latestKey(Session session, @Nullable String player, int number, double by) {
    Key key = latestByNumber.get(number);
    while (key != null
        && (key.session() != session
            || !Objects.equals(key.client(), player)
            || key.openedAt() > by)) {
      key = key.sameNumberBefore;
    }
    return key;
  }

  /** Null if the finding has no key in that session. */
  public @Nullable Key keyOf(Finding finding, Session session) {
    KeyId id = finding.keyId();
    return id == null ? null : latestKey(session, id.player(), id.number(), id.openedAt());
  }

  /** One copy of a text that many keys hold. */
  @Nullable String shared(@Nullable String text) {
    return text == null ? null : sharedText.computeIfAbsent(text, same -> same);
  }

  void noteNames(Fact fact, Map<Field, Object> fields) {
    for (Field kind : ALWAYS_NOTED) {
      note(kind, (String) fields.get(kind));
    }
    if (fact instanceof Fact.EffectApplied applied) {
      note(Field.EFFECT, applied.effect());
      if (applied.mods() != null) {
        applied.mods().forEach(mod -> note(Field.ATTRIBUTE, mod.attribute()));
      }
    } else if (fact instanceof Fact.EffectBlocked blocked) {
      note(Field.EFFECT, blocked.effect());
    } else if (fact instanceof Fact.Tag tag) {
      note(Field.TAG, tag.tag());
    }
  }

  private void note(Field kind, @Nullable String name) {
    if (name != null) {
      names.computeIfAbsent(kind, unused -> new HashSet<>()).add(name);
    }
  }

  /**
   * The abilities, effects, attributes, cues, tags or kinds of event that the trace names, in
   * order.
   */
  public List<String> names(Field kind) {
    return names.getOrDefault(kind, Set.of()).stream().sorted().toList();
  }

  public Events events() {
    return events;
  }

  public Effects effects() {
    return effects;
  }

  public List<Session> sessions() {
    return sessions;
  }

  /** Every occurrence, in match order. */
  public List<Finding> findings() {
    return findings;
  }

  public Set<Integer> keyNumbers() {
    return latestByNumber.keySet();
  }

  /** The keys of every client, session and lap that have this number, oldest first. */
  public List<Key> keys(int number) {
    List<Key> keys = new ArrayList<>();
    for (Key key = latestByNumber.get(number); key != null; key = key.sameNumberBefore) {
      keys.add(key);
    }
    Collections.reverse(keys);
    return keys;
  }

  public List<Actor> actors() {
    return events.streams().stream().flatMap(stream -> stream.actors().stream()).toList();
  }

  /** The session of the match that has this number. */
  public Session match(int number) {
    return sessions.stream().filter(session -> session.match() == number).findFirst().orElseThrow();
  }
}
