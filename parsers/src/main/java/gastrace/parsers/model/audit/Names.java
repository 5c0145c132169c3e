package gastrace.parsers.model.audit;

import gastrace.parsers.event.Capability;
import gastrace.parsers.event.Damage;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.NameMap;
import gastrace.parsers.ledger.StreamState;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds a client that calls things by other names than its server does, so that nothing joins. */
final class Names {
  private static final String CAUSE =
      "; the two were probably written by different builds or recorders";

  /** The names of one kind in one stream. */
  static final class Vocabulary {
    private static final int MAX_NAMES = 4096;

    /** With fewer, a game's two sides may just have done different things. */
    private static final int FEW = 3;

    private final NameMap<String> used = new NameMap<>();

    /** A name that came from the server, which must therefore have it too. */
    private @Nullable String received;

    /** The names of changes that came from the server while its stream was there to show them. */
    private final NameMap<String> due = new NameMap<>();

    boolean has(String name) {
      return used.get(name) != null;
    }

    void expectOnServer(String name) {
      note(name, due);
    }

    boolean isExpectedOnServer(String name) {
      return due.get(name) != null;
    }

    private static void note(String name, NameMap<String> known) {
      if (known.get(name) == null && known.names().size() < MAX_NAMES) {
        known.put(name, name);
      }
    }

    private int size() {
      return used.names().size();
    }

    /** A name that came from a server that lacks it, and has one instead that the client lacks. */
    private @Nullable String renamedFrom(Vocabulary server) {
      return server.size() == MAX_NAMES || server.used.names().stream().allMatch(this::has)
          ? null
          : due.names().stream().filter(name -> !server.has(name)).findFirst().orElse(null);
    }

    void add(String name, boolean fromServer) {
      note(name, used);
      if (fromServer && received == null) {
        received = name;
      }
    }

    /** An example of the client's names, if it shares none with the server. */
    private @Nullable String strangerTo(Vocabulary server) {
      boolean enough = received != null || Math.min(size(), server.size()) >= FEW;
      if (!enough
          || server.size() == 0
          || server.size() == MAX_NAMES
          || used.names().stream().anyMatch(server::has)) {
        return null;
      }
      return received != null ? received : used.names().get(0);
    }
  }

  final Vocabulary effects = new Vocabulary();
  final Vocabulary attributes = new Vocabulary();
  final Vocabulary cues = new Vocabulary();

  /** An effect's cues are part of its asset, and so the same on both sides. */
  private final Map<String, List<String>> cuesOfEffect = new LinkedHashMap<>();

  private boolean sharesAnActor;
  private @Nullable String otherActor;

  void addCuesOf(Fact.EffectApplied applied) {
    for (int i = 0; i < applied.cues().size(); i++) {
      cues.add(applied.cues().get(i), false);
    }
    if (!applied.cues().isEmpty() && cuesOfEffect.size() < Vocabulary.MAX_NAMES) {
      cuesOfEffect.putIfAbsent(applied.effect(), applied.cues());
    }
  }

  /** Takes the ids that the two sides give to the actor of one activation. */
  void compareActors(@Nullable String onClient, @Nullable String onServer) {
    if (onClient != null && onClient.equals(onServer)) {
      sharesAnActor = true;
    } else if (onClient != null && onServer != null && otherActor == null) {
      otherActor = onClient + " is " + onServer + " there";
    }
  }

  void judge(StreamState client, Names theirs, StreamState server, List<Damage> found) {
    if (!sharesAnActor && otherActor != null) {
      found.add(
          Damage.throughout(
              EventCategory.KEYS,
              client.name()
                  + " gives its actors other ids than "
                  + server.name()
                  + " ("
                  + otherActor
                  + "); an actor needs the same id in every capture"));
    }
    EventCategory values =
        client.shows(Capability.BASE_VALUES) ? EventCategory.ATTRIBUTES : EventCategory.EFFECTS;
    compare(client, server, "effect", effects, theirs.effects, EventCategory.EFFECTS, found);
    compare(client, server, "attribute", attributes, theirs.attributes, values, found);
    if (server.shows(Capability.SENT_CUES)) {
      compare(client, server, "cue", cues, theirs.cues, EventCategory.CUES, found);
    }
    cuesOfEffect.forEach(
        (effect, ours) -> {
          if (Collections.disjoint(ours, theirs.cuesOfEffect.getOrDefault(effect, ours))) {
            found.add(
                Damage.throughout(
                    EventCategory.CUES,
                    client.name()
                        + " gives "
                        + effect
                        + " other cues than "
                        + server.name()
                        + CAUSE));
          }
        });
  }

  private static void compare(
      StreamState client,
      StreamState server,
      String kind,
      Vocabulary ours,
      Vocabulary theirs,
      EventCategory category,
      List<Damage> found) {
    String stranger = ours.strangerTo(theirs);
    String renamed = server.header().records().contains(category) ? ours.renamedFrom(theirs) : null;
    if (stranger == null && renamed == null) {
      return;
    }
    String difference =
        stranger != null
            ? " shares no %s name with %s (it has %s)".formatted(kind, server.name(), stranger)
            : " receives the %s %s, which %s never shows".formatted(kind, renamed, server.name());
    found.add(Damage.throughout(category, client.name() + difference + CAUSE));
  }
}
