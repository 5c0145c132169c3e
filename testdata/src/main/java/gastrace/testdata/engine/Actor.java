package gastrace.testdata.engine;

import gastrace.testdata.scenario.ReplicationMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What all machines agree on about the actor that owns a component.
 *
 * @param owner the index of the controlling machine: 0 for a listen host, or {@link #BOT}
 */
public record Actor(int netId, int owner, Blueprint blueprint) {
  public static final int BOT = -1;

  /** The class that an actor is spawned from. */
  public record Blueprint(
      String pawnClass,
      @Nullable String playerStateClass,
      ReplicationMode mode,
      int updatesPerSecond,
      List<AttributeDef> attributes,
      List<Ability> abilities) {}

  public ReplicationMode mode() {
    return blueprint.mode;
  }
}
