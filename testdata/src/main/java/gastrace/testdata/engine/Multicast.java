package gastrace.testdata.engine;

import gastrace.testdata.scenario.ReplicationMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An unreliable cue RPC. It has an effect if it was made from that effect's spec. */
public record Multicast(
    Rpc rpc, String cue, @Nullable Effect effect, Key key, String location, Story story) {
  /** The throttle counts each of these functions separately. */
  public enum Rpc {
    EXECUTED,
    EXECUTED_FROM_SPEC,
    ADDED,
    STACKED;

    public List<CueEvent> events() {
      return switch (this) {
        case EXECUTED, EXECUTED_FROM_SPEC -> List.of(CueEvent.EXECUTED);
        case ADDED -> List.of(CueEvent.ON_ACTIVE);
        case STACKED -> List.of(CueEvent.ON_ACTIVE, CueEvent.WHILE_ACTIVE);
      };
    }
  }

  /** The key alone decides. Whether the client predicted anything is never asked. */
  boolean isPlayedBy(Machine client, Actor actor) {
    boolean ownerHasTheEffect =
        rpc == Rpc.ADDED
            && actor.mode() == ReplicationMode.MIXED
            && key.server()
            && actor.owner() == client.index;
    return !key.receivedBy(client).isClientKey() && !ownerHasTheEffect;
  }
}
