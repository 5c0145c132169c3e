package gastrace.parsers.model.audit;

import gastrace.parsers.event.Capability;
import gastrace.parsers.event.Damage;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.ledger.StreamState;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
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

    private final Set<String> used = new HashSet<>();
    private @Nullable String first;

    /** A name that came from the server, which must therefore have it too. */
    private @Nullable String received;

    /** The names of changes that came from the server while its stream was there to show them. */
    private final Set<String> due = new LinkedHashSet<>();

    boolean has(String name) {
      return used.contains(name);
    }

    void expectOnServer(String name) {
      if (!due.contains(name) && due.size() < MAX_NAMES) {
        due.add(name);
      }
    }

    /** A name that came from a server that lacks it, and has one instead that the client lacks. */
    private @Nullable String renamedFrom(Vocabulary server) {
      return server.used.size() == MAX_NAMES || used.containsAll(server.used)
          ? null
          : due.stream().filter(name -> !server.used.contains(name)).findFirst().orElse(null);
    }

    void add(String name, boolean fromServer) {
      if (!used.contains(name) && used.size() < MAX_NAMES) {
        used.add(name);
      }
      first = first == null ? name : first;
      received = received == null && fromServer ? name : received;
    }

    /** An example of the client's names, if it shares none with the server. */
    private @Nullable String strangerTo(Vocabulary server) {
      boolean enough = received != null || Math.min(used.size(), server.used.size()) >= FEW;
      if (!enough || server.used.isEmpty() || server.used.size() == MAX_NAMES) {
        return null;
      }
      for (String name : used) {
        if (server.used.contains(name)) {
          return null;
        }
      }
      return received != null ? received : first;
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
