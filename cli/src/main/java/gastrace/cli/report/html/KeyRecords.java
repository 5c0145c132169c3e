package gastrace.cli.report.html;

import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import gastrace.rules.engine.Evidence;
import gastrace.rules.engine.Finding;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Every key of a match with all its steps, which a ledger drops when it settles. */
final class KeyRecords {
  private record Entry(double time, int stream, String path, long line, String words) {}

  private static final class Key {
    final KeyLedger ledger;
    final int index;
    final List<Entry> entries = new ArrayList<>();
    @Nullable String actor;
    double arrivedAt = Double.NaN;
    boolean arrivalCertain;

    Key(KeyLedger ledger, int index) {
      this.ledger = ledger;
      this.index = index;
    }

    boolean shows(Evidence step) {
      return entries.stream()
          .anyMatch(entry -> entry.line() == step.line() && entry.path().equals(step.path()));
    }
  }

  private final Map<KeyLedger, Key> keys = new LinkedHashMap<>();
  private final Map<Integer, List<Key>> byNumber = new HashMap<>();
  private final Map<String, String> phrases = new HashMap<>();

  void add(KeyLedger ledger, Step step, int stream) {
    Key key = key(ledger);
    if (ledger.parent() != null) {
      key(ledger.parent());
    }
    String words = phrases.computeIfAbsent(StepWords.of(step), Function.identity());
    key.entries.add(
        new Entry(step.time(), stream, step.stream().trace().path(), step.event().line(), words));
    if (key.actor == null) {
      key.actor = step.stream().label(ledger.actor());
    }
    if (!step.onClient()
        && (Double.isNaN(key.arrivedAt) || (!key.arrivalCertain && !step.ambiguous()))) {
      key.arrivedAt = step.time();
      key.arrivalCertain = !step.ambiguous();
    }
  }

  private Key key(KeyLedger ledger) {
    Key key = keys.get(ledger);
    if (key == null) {
      key = new Key(ledger, keys.size());
      keys.put(ledger, key);
      byNumber.computeIfAbsent(ledger.number(), unused -> new ArrayList<>(1)).add(key);
    }
    return key;
  }

  /**
   * The key that a new finding names, or -1. Numbers recur, so it is the client's latest that holds
   * some of the evidence, or else its latest.
   */
  int indexOf(Finding finding) {
    int latest = -1;
    int proven = -1;
    for (Key key : byNumber.getOrDefault(finding.key(), List.of())) {
      StreamState client = key.ledger.player().client();
      if (client == null || client.name().equals(finding.client())) {
        latest = client != null || finding.client() == null ? key.index : latest;
        proven = finding.evidence().stream().anyMatch(key::shows) ? key.index : proven;
      }
    }
    return proven >= 0 ? proven : latest;
  }

  void write(PageData data, ToIntFunction<StreamState> streamIndex) throws IOException {
    data.list("keys", keys.values(), key -> write(data, key, streamIndex));
  }

  private void write(PageData data, Key key, ToIntFunction<StreamState> streamIndex)
      throws IOException {
    KeyLedger ledger = key.ledger;
    StreamState client = ledger.player().client();
    Key parent = keys.get(ledger.parent());
    KeyLedger activation = ledger.activation();
    data.open();
    data.field("number").number(ledger.number());
    data.field("client").number(client == null ? -1 : streamIndex.applyAsInt(client));
    data.field("parent").number(parent == null ? -1 : parent.index);
    data.field("ability")
        .text(
            ledger.ability() != null || activation == null
                ? ledger.ability()
                : activation.ability());
    data.field("actor").text(key.actor != null ? key.actor : ledger.player().holder());
    data.field("verdict").text(ledger.verdict().name().toLowerCase(Locale.ROOT));
    data.field("rolledBack").flag(ledger.rolledBackBy() != null);
    data.field("at").time(ledger.openedAt());
    data.field("opened").time(timeOf(ledger.opened()));
    data.field("resolved").time(timeOf(ledger.resolvedBy()));
    data.list(
        "legs",
        Leg.of(ledger, key.arrivedAt, key.arrivalCertain),
        leg -> {
          data.open();
          data.field("kind").text(leg.kind().name().toLowerCase(Locale.ROOT));
          data.field("from").time(leg.from());
          data.field("to").time(leg.to());
          data.field("certain").flag(leg.certain());
          data.close();
        });
    data.list(
        "steps",
        key.entries,
        entry -> {
          data.time(entry.time());
          data.number(entry.stream());
          data.number(entry.line());
          data.phrase(entry.words());
        });
    data.close();
  }

  private static double timeOf(@Nullable Step step) {
    return step == null ? Double.NaN : step.time();
  }
}
