package gastrace.cli.history;

import gastrace.parsers.event.Event;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.StreamHeader;
import gastrace.parsers.event.TraceStream;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An event of a match that is not being kept. */
public final class LiveEvent implements EventView {
  private final LiveEvents feed;
  private final Step step;
  private final @Nullable KeyLedger key;
  private final @Nullable String owner;
  private final @Nullable String name;
  private final Map<Field, Object> fields;
  @Nullable LiveEvent cause;

  LiveEvent(LiveEvents feed, Step step, @Nullable KeyLedger key) {
    this.feed = feed;
    this.step = step;
    this.key = key;
    this.owner = feed.ownerOf(step);
    this.name =
        Objects.equals(step.actor().label(), step.actor().id()) ? null : step.actor().label();
    this.fields = Flat.fields(step);
  }

  public Step step() {
    return step;
  }

  @Override
  public @Nullable Object get(Field field) {
    Object value = fields.get(field);
    return value instanceof Integer whole ? (Object) whole.longValue() : value;
  }

  @Override
  public @Nullable Double time() {
    return step.stream().isTimed() ? Events.rounded(step.time()) : null;
  }

  @Override
  public TraceStream trace() {
    return step.stream().trace();
  }

  @Override
  public StreamHeader header() {
    return step.stream().header();
  }

  @Override
  public Object session() {
    return feed.match().session();
  }

  @Override
  public @Nullable Object keyNumber() {
    return key != null ? (Object) key.number() : has(Field.KEY, 0L) ? null : get(Field.KEY);
  }

  @Override
  public @Nullable String keyAbility() {
    return key == null ? null : feed.abilityOf(key);
  }

  @Override
  public @Nullable Object client() {
    StreamState client = clientStream();
    return client != null ? client.trace() : player();
  }

  /** Null if it is no client's, or the input lacks that client. */
  public @Nullable StreamState clientStream() {
    if (step.onClient()) {
      return step.stream();
    } else if (key != null) {
      return key.player().client();
    }
    String player = player();
    return feed.match().clients().stream()
        .filter(client -> client.header().playerOf(client.trace()).equals(player))
        .findFirst()
        .orElse(null);
  }

  private @Nullable String player() {
    if (key != null) {
      return key.id().player();
    } else if (step.fact() instanceof Fact.AbilityRejected && step.event().key() == Event.UNKNOWN) {
      return step.event().client();
    }
    return owner != null ? owner : feed.ownerOf(step);
  }

  @Override
  public @Nullable String actorId() {
    return step.event().actor() == null ? null : step.actor().id();
  }

  @Override
  public @Nullable String actorLabel() {
    return step.event().actor() == null ? null : name != null ? name : step.actor().label();
  }

  @Override
  public @Nullable EventView cause() {
    return cause;
  }
}
