package gastrace.rules.checks;

import gastrace.parsers.event.Eldest;
import gastrace.parsers.event.Fact;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a rule remembers about each side's actors, by name. It goes when the actor does. */
final class ActorNotes<V> {
  private static final int MAX_ACTORS = 4096;

  /** A log has no line for a destroyed actor, so one without news for this long is let go. */
  private static final double LOGGED_SILENCE = 300;

  private static final int MAX_NAMES = 1024;

  private static final class Page<V> {
    final Map<String, V> notes = new LinkedHashMap<>();
    double declaredAt = Double.POSITIVE_INFINITY;
    @Nullable String avatar;
    boolean lacksAvatar;
    double notedAt;
  }

  private final BySide<Map<String, Page<V>>> sides =
      new BySide<>(() -> new LinkedHashMap<>(16, 0.75f, true));

  void onStep(Step step) {
    Fact fact = step.fact();
    if (fact instanceof Fact.ActorDeclared declared) {
      declare(step, declared);
    } else if (fact instanceof Fact.ActorGone) {
      pages(step.stream()).remove(idOf(step.event().actor()));
    } else if (fact instanceof Fact.Dropped dropped && dropped.gap() == Fact.Gap.TRAVEL) {
      pages(step.stream()).clear();
    }
  }

  private void declare(Step step, Fact.ActorDeclared declared) {
    Map<String, Page<V>> pages = pages(step.stream());
    Page<V> provisional = declared.was() == null ? null : pages.remove(declared.was());
    if (provisional != null) {
      pages.put(idOf(step.event().actor()), provisional);
    }
    Page<V> page = pageOrNew(step);
    boolean newAvatar = declared.setsAvatar() && !Objects.equals(page.avatar, declared.avatar());
    page.declaredAt = newAvatar ? step.time() : Math.min(page.declaredAt, step.time());
    if (declared.setsAvatar()) {
      page.avatar = declared.avatar();
      page.lacksAvatar = declared.avatar() == null;
    }
  }

  /** Whether the side has had the actor, declared and with one and the same avatar, since then. */
  boolean isPresentSince(StreamState stream, @Nullable String actor, double time) {
    Page<V> page = pages(stream).get(idOf(actor));
    return page != null && !page.lacksAvatar && page.declaredAt <= time;
  }

  @Nullable V get(StreamState stream, @Nullable String actor, String name) {
    Page<V> page = pages(stream).get(idOf(actor));
    return page == null ? null : page.notes.get(name);
  }

  /** The note on the side and actor of a step. */
  @Nullable V get(Step step, String name) {
    return get(step.stream(), step.event().actor(), name);
  }

  V getOrNew(Step step, String name, Supplier<V> blank) {
    V note = get(step, name);
    if (note == null) {
      note = blank.get();
      put(step, name, note);
    }
    return note;
  }

  void put(Step step, String name, V note) {
    Map<String, V> notes = pageOrNew(step).notes;
    notes.put(name, note);
    Eldest.trim(notes, MAX_NAMES);
  }

  void remove(Step step, String name) {
    Page<V> page = pages(step.stream()).get(idOf(step.event().actor()));
    if (page != null) {
      page.notes.remove(name);
    }
  }

  Collection<V> all(Step step) {
    Page<V> page = pages(step.stream()).get(idOf(step.event().actor()));
    return page == null ? List.of() : page.notes.values();
  }

  private Page<V> pageOrNew(Step step) {
    Map<String, Page<V>> pages = pages(step.stream());
    Page<V> page = pages.computeIfAbsent(idOf(step.event().actor()), unused -> new Page<>());
    page.notedAt = step.time();
    Eldest.trim(pages, MAX_ACTORS);
    if (step.stream().fromLog()) {
      Iterator<Page<V>> leastUsed = pages.values().iterator();
      if (leastUsed.next().notedAt < step.time() - LOGGED_SILENCE) {
        leastUsed.remove();
      }
    }
    return page;
  }

  private Map<String, Page<V>> pages(StreamState stream) {
    return sides.of(stream);
  }

  private static String idOf(@Nullable String actor) {
    return actor == null ? "" : actor;
  }
}
