package gastrace.cli.query.answer;

import gastrace.cli.history.Actor;
import gastrace.cli.history.AttributeHistory;
import gastrace.cli.history.Entry;
import gastrace.cli.history.Events;
import gastrace.cli.history.Field;
import gastrace.cli.history.History;
import gastrace.cli.history.Ints;
import gastrace.cli.history.Key;
import gastrace.cli.query.table.Answer;
import gastrace.cli.query.table.Columns;
import gastrace.cli.query.table.QueryException;
import gastrace.cli.query.table.Row;
import gastrace.cli.query.table.Table;
import gastrace.parsers.event.Capability;
import gastrace.parsers.event.EventCategory;
import gastrace.rules.engine.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One key: its family, what both sides did under it, and their state if it was rejected. */
public final class KeyStory {
  private static final Columns FAMILY =
      Columns.of("family ability verdict reason catch_up state rtt_ms time", "key parent");
  private static final Columns STATE = Columns.of("kind name client server", "");

  /** A held ability can open keys for as long as the match lasts. */
  private static final int MAX_TREE_KEYS = 200;

  private KeyStory() {}

  public static Answer key(Question question) {
    Key key = choose(question);
    List<Key> lineage = key.lineage();
    Map<Key, String> family = new LinkedHashMap<>();
    grow(lineage.get(lineage.size() - 1), "", "", family);
    boolean whole = family.size() < MAX_TREE_KEYS;
    family.putIfAbsent(key, "… ");
    Events events = question.events();
    Stream<Row> members =
        family.entrySet().stream().map(member -> row(member.getKey(), member.getValue()));
    Stream<Entry> steps =
        family.keySet().stream()
            .flatMap(member -> events.of(member).stream())
            .sorted(Comparator.comparingInt(Entry::index));
    Answer answer =
        new Answer()
            .prose(
                "Key "
                    + key.number()
                    + Words.after(" of ", key.client())
                    + Words.after(", ", key.actor()))
            .table(new Table("family", FAMILY, members))
            .prose("")
            .table(question.arranged("events", EventList.COLUMNS, steps.map(EventList::row)));
    if (key.isRejected()) {
      addState(events, key, answer);
    }
    return answer.note(
        whole ? null : "only the first " + MAX_TREE_KEYS + " keys of this family are shown");
  }

  private static Key choose(Question question) {
    int number = question.number("a key");
    Predicate<Row> filters = question.filters(KeyList.COLUMNS);
    List<Key> all = question.history().keys(number);
    List<Key> keys = all.stream().filter(key -> filters.test(KeyList.row(key))).toList();
    if (keys.isEmpty()) {
      throw new QueryException(
          "there is no key "
              + number
              + (all.isEmpty() ? "" : " that passes the filters")
              + ". List them with: keys");
    } else if (keys.size() > 1) {
      throw new QueryException(
          keys.size()
              + " keys have that number. Ask for one of: "
              + QueryException.some(
                  keys.stream().map(key -> command(question.history(), key)).toList()));
    }
    return keys.get(0);
  }

  /** The shortest command that shows this key and no other. */
  static String command(History history, Key key) {
    List<Key> rivals = new ArrayList<>(history.keys(Objects.requireNonNullElse(key.number(), 0)));
    String command = "key " + key.number();
    if (rivals.removeIf(other -> !Objects.equals(other.client(), key.client()))) {
      command += " client=" + Question.quoted(Objects.requireNonNullElse(key.client(), ""));
    }
    if (rivals.removeIf(other -> other.session().number() != key.session().number())) {
      command += " session=" + key.session().number();
    }
    return rivals.size() == 1
        ? command
        : command + (key.time() != null ? " time=" + Row.text(key.time()) : " id=" + key.id());
  }

  private static void grow(Key key, String branch, String trunk, Map<Key, String> family) {
    family.put(key, branch);
    for (int i = 0; i < key.below().size() && family.size() < MAX_TREE_KEYS; i++) {
      boolean last = i == key.below().size() - 1;
      grow(key.below().get(i), trunk + (last ? "└ " : "├ "), trunk + (last ? "  " : "│ "), family);
    }
  }

  private static Row row(Key key, String branch) {
    Key parent = key.parent();
    String label = branch + key.number() + (parent == null && key.above() != null ? " (task)" : "");
    return Row.of(
        label,
        key.ability(),
        key.verdict(),
        key.reason(),
        key.catchUp(),
        key.state(),
        Question.millis(key.roundTrip()),
        key.time(),
        key.number(),
        parent == null ? null : parent.number());
  }

  private static void addState(Events events, Key key, Answer answer) {
    List<Entry> steps = events.of(key);
    Entry predicted =
        steps.stream().filter(step -> step.stream().isClient()).findFirst().orElse(null);
    Entry refused =
        steps.stream()
            .filter(step -> !step.stream().isClient() && step.is("ability.rejected"))
            .findFirst()
            .orElse(null);
    Map<List<String>, Object> client = stateBefore(events, predicted, key);
    Map<List<String>, Object> server = stateBefore(events, refused, key);
    Set<List<String>> names = new LinkedHashSet<>(server.keySet());
    names.addAll(client.keySet());
    answer
        .prose("")
        .prose("State when the client predicted it, and when the server rejected it:")
        .table(
            new Table(
                "state",
                STATE,
                names.stream()
                    .map(
                        name ->
                            Row.of(
                                name.get(0),
                                name.get(1),
                                cell(client, name, predicted),
                                cell(server, name, refused)))));
    if (steps.stream().anyMatch(step -> !step.stream().shows(Capability.TARGETS))) {
      answer.note("a log does not say whose tags and values it prints; a capture does");
    }
  }

  private static @Nullable Object cell(
      Map<List<String>, Object> state, List<String> name, @Nullable Entry when) {
    Object value = state.get(name);
    return value == null
            && when != null
            && name.get(0).equals("tag")
            && when.stream().records(EventCategory.TAGS)
        ? (Object) 0
        : value;
  }

  private static Map<List<String>, Object> stateBefore(
      Events events, @Nullable Entry step, Key key) {
    Map<List<String>, Object> state = new LinkedHashMap<>();
    Actor actor = step == null ? null : step.stream().actor(key.actorId());
    if (step == null || actor == null || actor.id() == null) {
      return state;
    }
    for (Map.Entry<String, Ints> tag : actor.tags().entrySet()) {
      Entry last = events.find(tag.getValue().lastWhere(event -> event < step.index()));
      if (last != null && last.get(Field.COUNT) instanceof Long count && count != 0) {
        state.put(List.of("tag", tag.getKey()), count);
      }
    }
    for (AttributeHistory samples : actor.attributes().values()) {
      AttributeHistory.Sample sample = samples.before(step.index());
      Float value = sample == null ? null : sample.observed();
      if (value != null) {
        state.put(List.of("attribute", samples.name()), value);
      }
    }
    return state;
  }
}
