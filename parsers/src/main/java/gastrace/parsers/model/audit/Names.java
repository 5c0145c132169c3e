package gastrace.parsers.model.audit;

import gastrace.parsers.event.Capability;
import gastrace.parsers.event.Damage;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.ledger.StreamState;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds a client that calls things by other names than its server does, so that nothing joins. */
final class Names {
  /** The names of one kind in one stream. */
  static final class Vocabulary {
    private static final int MAX_NAMES = 4096;

    /** With fewer, a game's two sides may just have done different things. */
    private static final int FEW = 3;

    private final Set<String> used = new HashSet<>();
    private @Nullable String first;

    /** A name that came from the server, which must therefore have it too. */
    private @Nullable String received;

    void add(String name, boolean fromServer) {
      if (used.size() < MAX_NAMES) {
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

  private boolean sharesAnActor;
  private @Nullable String otherActor;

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
                  + "); an actor needs the same id in every stream"));
    }
    boolean values = client.shows(Capability.BASE_VALUES);
    report(
        client, server, "effect", effects.strangerTo(theirs.effects), EventCategory.EFFECTS, found);
    report(
        client,
        server,
        "attribute",
        attributes.strangerTo(theirs.attributes),
        values ? EventCategory.ATTRIBUTES : EventCategory.EFFECTS,
        found);
    if (server.shows(Capability.SENT_CUES)) {
      report(client, server, "cue", cues.strangerTo(theirs.cues), EventCategory.CUES, found);
    }
  }

  private static void report(
      StreamState client,
      StreamState server,
      String kind,
      @Nullable String stranger,
      EventCategory category,
      List<Damage> found) {
    if (stranger != null) {
      found.add(
          Damage.throughout(
              category,
              client.name()
                  + " shares no "
                  + kind
                  + " name with "
                  + server.name()
                  + " (it has "
                  + stranger
                  + "); the two were probably written by different builds or writers"));
    }
  }
}
