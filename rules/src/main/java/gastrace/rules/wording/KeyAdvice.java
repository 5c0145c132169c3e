package gastrace.rules.wording;

/** The fixes for faults of a key, whose symptoms several rules report. */
public final class KeyAdvice {
  public static final String CHILD_ACCEPTED =
      "the server checks each ability by itself, so rejecting the first does not stop a second that it activates with Try Activate Ability or a gameplay event."
          + " Put a tag in the first ability's Activation Owned Tags, and the same tag in the second's Activation Required Tags."
          + " Keep the first running until the second has started on the server.";
  public static final String CHILD_NOT_LINKED =
      "up to Unreal 5.3, rejecting an ability does not undo what it predicted inside a second FScopedPredictionWindow, such as that of Wait Net Sync or Send Gameplay Event."
          + " Apply the effect before that node, directly in ActivateAbility.";
  public static final String NEVER_SENT =
      "the client made a prediction key that no RPC sent to the server. Search for FScopedPredictionWindow, and up to 5.4 for Send Gameplay Event."
          + " Put Wait Net Sync (Only Server Wait) there, which sends its key, and apply the effect from On Sync.";
  public static final String ACK_LOST =
      "the server must answer every prediction key."
          + " If your own Server RPC carries it, start that RPC with FScopedPredictionWindow Window(ASC, Key), on the Ability System Component that made the key."
          + " Otherwise raise the Net Update Frequency of that component's owner.";
  public static final String STALE_KEY =
      "the effect was applied with a prediction key from an earlier frame. Search for GetActivationPredictionKey() and for a stored FPredictionKey."
          + " Instead, add Wait Net Sync (Only Server Wait), and call the ability's ApplyGameplayEffectToOwner or ApplyGameplayEffectToTarget from On Sync.";

  /** The ability's own nodes would pass the client's key, and the client would skip the cues. */
  public static final String SERVER_ONLY =
      " apply it on the server only: behind HasAuthority, call ApplyGameplayEffectToSelf or ApplyGameplayEffectToTarget on the Ability System Component, not on the ability.";

  private KeyAdvice() {}
}
