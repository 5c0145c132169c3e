package gastrace.parsers.unreal;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.event.AssetNames;
import gastrace.parsers.event.Eldest;
import gastrace.parsers.event.Event;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.Origin;
import gastrace.parsers.event.Policy;
import gastrace.parsers.event.Tally;
import gastrace.parsers.event.TraceStream;
import gastrace.parsers.event.ValueCause;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes one side's messages as events. Here are the kinds that read the same on both sides. */
final class LogEvents {
  private static final int MAX_SPECS = 1024;
  private static final int MAX_OVERLAP = 16;
  private static final Set<String> KEY = Set.of("key");

  private final TraceStream stream;
  private final Tally tally;
  private final Consumer<Event> out;

  /** For each spec handle, its activations that have not ended, oldest first. */
  private final Map<Integer, Deque<LogMessage>> running = new LinkedHashMap<>();

  private double t;
  private long frame;

  LogEvents(TraceStream stream, Tally tally, Consumer<Event> out) {
    this.stream = stream;
    this.tally = tally;
    this.out = out;
  }

  TraceStream stream() {
    return stream;
  }

  double time() {
    return t;
  }

  void at(double time, long frameNumber) {
    t = time;
    frame = frameNumber;
  }

  /**
   * Writes an event with the message's own actor and key. {@code holder} is the key's owner on a
   * server.
   */
  void write(LogMessage message, @Nullable String holder, Fact fact) {
    tally.countEvent();
    out.accept(
        new Event(
            stream,
            message.line,
            t,
            frame,
            message.owner,
            null,
            message.key,
            message.serverKey,
            message.hasClientKey() ? holder : null,
            message.spec,
            message.keyInferred ? KEY : Set.of(),
            fact,
            message.line,
            message.stamp));
  }

  void activated(LogMessage message, @Nullable String holder) {
    Eldest.trim(running, MAX_SPECS);
    Deque<LogMessage> open = running.computeIfAbsent(message.spec, spec -> new ArrayDeque<>(2));
    if (open.size() == MAX_OVERLAP) {
      open.removeFirst();
    }
    open.addLast(message);
    write(message, holder, new Fact.AbilityActivated(requireNonNull(message.ability)));
  }

  /** The line has no key: it ends the rejected activation if there is one, else the oldest. */
  void ended(LogMessage message, int rejectedKey) {
    Deque<LogMessage> open = running.get(message.spec);
    LogMessage activation = open == null ? null : open.peekFirst();
    if (open != null && activation != null) {
      for (LogMessage candidate : open) {
        activation = candidate.key == rejectedKey ? candidate : activation;
      }
      open.remove(activation);
      if (open.isEmpty()) {
        running.remove(message.spec);
      }
      message.inferKey(activation.key);
      message.serverKey = activation.serverKey;
      message.ability = message.namesInstance ? activation.ability : message.ability;
    }
    write(
        message,
        stream.isClient() ? null : message.owner,
        new Fact.AbilityEnded(message.ability, message.flag));
  }

  void added(LogMessage message, @Nullable String holder, Origin origin, Policy policy) {
    write(
        message,
        holder,
        Fact.EffectApplied.logged(
            requireNonNull(message.effect),
            origin,
            policy,
            message.handle,
            message.mods,
            message.invokesCues,
            message.kind == MessageKind.ADDED && !message.flag));
  }

  /** A positive count may take only some stacks, and then the new count follows. */
  void removing(List<LogMessage> messages, int at) {
    LogMessage message = messages.get(at);
    LogMessage next = at + 1 < messages.size() ? messages.get(at + 1) : null;
    boolean partly =
        message.number > 0
            && next != null
            && next.kind == MessageKind.STACK_CHANGED
            && next.handle == message.handle;
    if (!partly && message.handle != Fact.NO_HANDLE) {
      write(message, null, new Fact.EffectRemoved(message.handle));
    }
  }

  /** The line prints the key of the first application; {@code key} is this one's, or 0. */
  void restacked(LogMessage message, @Nullable String holder, int key) {
    message.key = Event.UNKNOWN;
    message.serverKey = false;
    message.inferKey(key);
    write(message, holder, new Fact.EffectChanged(message.handle, message.number, null, null));
  }

  void valueSet(LogMessage message, @Nullable String holder, long movedBy) {
    write(
        message,
        holder,
        new Fact.Attribute(
            requireNonNull(message.attribute),
            message.newValue,
            null,
            ValueCause.LOCAL,
            null,
            Float.isNaN(message.oldValue) ? null : message.oldValue,
            movedBy,
            true));
  }

  void cuePlayed(LogMessage message, Origin origin, @Nullable String effect) {
    write(
        message,
        null,
        new Fact.CuePlayed(
            requireNonNull(message.tag),
            requireNonNull(message.cueEvent),
            origin,
            Map.of(),
            effect));
  }

  /** Writes what needs no context. Lines that only give context to others come to nothing. */
  void plain(LogMessage message, @Nullable String holder) {
    switch (message.kind) {
      case BLOCKED ->
          write(
              message,
              holder,
              new Fact.EffectBlocked(
                  requireNonNull(message.effect),
                  message.text == null
                      ? message.label
                      : AssetNames.withoutInstanceNumber(message.text),
                  null));
      case WARNING -> write(message, holder, requireNonNull(message.warning));
      case TRAVEL -> write(message, null, new Fact.Dropped(0, Fact.Gap.TRAVEL));
      case UNREADABLE -> write(message, null, new Fact.Dropped(1, Fact.Gap.UNREADABLE));
      default -> {}
    }
  }
}
