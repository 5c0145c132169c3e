package gastrace.testdata.engine;

/**
 * Sees one machine at work. The calls come in the engine's own order, and one change often makes
 * several, because its log lines and its public hooks sit at different points of the same function.
 */
public interface Probe {
  default void actorAdded(Component component) {}

  default void avatarChanged(Component component) {}

  default void actorGone(Component component) {}

  default void abilityGiven(Component component, Spec spec) {}

  default void keyOpened(Component component, Key key, Key parent) {}

  default void keySent(Component component, Key key, String rpc, boolean firstInWindow) {}

  /** An outermost window closed with delegates on its key, and no RPC carried one. */
  default void windowUnsent(Key key) {}

  /** A server window closed. {@code changed} is false if the ring held the key already. */
  default void keyAcked(Component component, Key key, boolean changed) {}

  default void chainTooDeep() {}

  default void serverKeyWithheld(Key key) {}

  default void ackReceived(Key key) {}

  default void keyCaughtUp(int key) {}

  default void keyRejected(int key) {}

  default void keySwept(int key, Key ack, Key inItsSlot) {}

  default void batchBegan(Spec spec) {}

  /** The batch's RPC, as it leaves the client and as it reaches the server. */
  default void batchCalled(Spec spec, Key key) {}

  default void tryCalled(Spec spec, Key key, boolean batched) {}

  default void endCalled(Activation activation) {}

  default void activationRefused(Component component, Spec spec, Refusal refusal) {}

  default void acceptanceSent(Component component, Spec spec, Key key) {}

  default void rejectionSent(Component component, Spec spec, Key key, Refusal refusal) {}

  default void acceptanceHeard(Component component, Spec spec, Key key) {}

  default void rejectionHeard(Component component, Spec spec, Key key) {}

  default void caughtUpBeforeVerdict(Activation activation) {}

  /** Inside the window, before the body. */
  default void activationStarted(Activation activation) {}

  /** After the body and its window. */
  default void activationReturned(Activation activation) {}

  default void committed(Activation activation) {}

  default void ended(Activation activation) {}

  /** Sent or received. A miss has the sender as its target. */
  default void targetData(Component component, Spec spec, Key activation, Key key, Actor target) {}

  default void eventFired(Component component, String tag) {}

  default void montageChanged(Activation activation, String montage, boolean started) {}

  default void effectBlocked(
      Component target,
      Effect effect,
      Component source,
      Key key,
      Effects.Block block,
      String reason) {}

  /** A replicated copy, before it is added, with the cue events that it will play. */
  default void effectArrived(ActiveEffect effect, boolean onActive, boolean whileActive) {}

  default void effectChangeArrived(ActiveEffect effect) {}

  /** Stored, before any of its consequences. */
  default void effectAdded(ActiveEffect effect) {}

  /** Stored or no longer inhibited: after its tags and cues, before its attribute changes. */
  default void effectActive(ActiveEffect effect) {}

  default void effectExecuting(ActiveEffect effect) {}

  default void effectInvokingCues(ActiveEffect effect) {}

  default void effectExecuted(ActiveEffect effect) {}

  /** The end of a local application. Periodic executions and replicated copies have none. */
  default void effectApplied(ActiveEffect effect) {}

  /** The end of a local application that stacked. It has no key before 5.7. */
  default void effectStacked(ActiveEffect effect, Component source, Key key) {}

  /** Before the count changes. At the limit, none is added. */
  default void stackPredicted(ActiveEffect effect, int added) {}

  /** Only an application has a key. */
  default void stacksChanged(ActiveEffect effect, int oldStacks, Key key) {}

  /** A removal that leaves some stacks. */
  default void stacksRemoving(ActiveEffect effect, int count) {}

  default void predictedStacksRemoved(int replicated, int had) {}

  default void inhibitionChanged(ActiveEffect effect) {}

  default void effectRemoving(ActiveEffect effect, Effects.Removal why) {}

  default void effectRemoved(ActiveEffect effect) {}

  /** A key's delegate tried to remove an effect that had gone already. */
  default void handleInvalid(ActiveEffect effect) {}

  /** A property update is done with the effects, and goes on to the RepNotifies. */
  default void effectsUnlocked() {}

  default void aggregatorCreated(Attribute attribute) {}

  default void attributeSet(Attribute attribute, float old, float unclamped, boolean fromNotify) {}

  /** The RepNotify macro is about to give the aggregator a new base. */
  default void attributeRewound(Attribute attribute) {}

  default void attributeReversed(Attribute attribute) {}

  /** A replicated value that no aggregator hears of. */
  default void attributeReceived(Attribute attribute) {}

  default void tagChanged(Component component, String tag, int count) {}

  /** An effect grants a tag that this client holds for another reason, such as replication. */
  default void heldTagPredicted(String tag) {}

  default void absentTagRemoved(String tag) {}

  default void cueSent(Component component, Multicast multicast) {}

  default void cueThrottled(Component component, Multicast multicast) {}

  default void cueListChanged(Component component, Cues.Listed entry, Key key, boolean added) {}

  default void cuePlayed(
      Component component, String cue, CueEvent event, Origin origin, Key key, String location) {}

  /** On a client, which is about to send its hello. */
  default void connecting() {}

  default void loginRequested(Machine client) {}

  /** On a client, which is about to load the map. */
  default void welcomed() {}

  default void joined(Machine client) {}

  /** On either side, before the actors go. */
  default void connectionClosed(Machine client, Connection.End why) {}

  default void travelOrdered() {}

  default void switchingMap() {}

  /** Not called for the world that a machine is in when the match begins. */
  default void worldBegan() {}

  default void worldEnded() {}

  default void crashed() {}

  /** The real time between the last frame and the one that begins. */
  default void timePassed(double seconds) {}

  default void frameBegan() {}

  default void receivingEnded() {}

  default void frameEnded() {}

  default void matchEnded() {}
}
