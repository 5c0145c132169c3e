package gastrace.rules.wording;

/** The fixes for faults of a key, whose symptoms several rules report. */
public final class KeyAdvice {
  public static final String CHILD_ACCEPTED =
      "the server judges each activation alone. Make the child ability require a tag that its parent grants.";
  public static final String CHILD_NOT_LINKED =
      "up to 5.3 a root key's rejection does not reach its direct child. Do this work under the activation's own key, or undo it when the ability ends.";
  public static final String NEVER_SENT =
      "only a key that an RPC carries is acknowledged. Open the window with a task that sends it, such as WaitNetSync, or apply the effect on the server alone.";
  public static final String ACK_LOST =
      "open an FScopedPredictionWindow with the key on the server, on the component that made it; check that its owner replicates, and that no key 32 later takes its slot first.";
  public static final String STALE_KEY =
      "a key serves one window, in one frame. Open a new one with WaitNetSync before you apply the effect.";

  private KeyAdvice() {}
}
