package gastrace.testdata.scenario;

/** How a game sets up its players' components, and what they mostly do. Bots are always Minimal. */
public enum GameStyle {
  /** The component is on the pawn and dies with it. */
  ARENA(false, ReplicationMode.MIXED, 30),
  /** As {@link #ARENA}, but everyone receives everyone's effects. */
  COOP(false, ReplicationMode.FULL, 30),
  /** The component is on the PlayerState, and most keys are shots with target data. */
  SHOOTER(true, ReplicationMode.MIXED, 30),
  /** The component is on a PlayerState that updates rarely, so acks are slow. */
  RPG(true, ReplicationMode.FULL, 2);

  private final boolean onPlayerState;
  private final ReplicationMode mode;
  private final int updatesPerSecond;

  GameStyle(boolean onPlayerState, ReplicationMode mode, int updatesPerSecond) {
    this.onPlayerState = onPlayerState;
    this.mode = mode;
    this.updatesPerSecond = updatesPerSecond;
  }

  public boolean onPlayerState() {
    return onPlayerState;
  }

  public ReplicationMode mode() {
    return mode;
  }

  public int updatesPerSecond() {
    return updatesPerSecond;
  }
}
