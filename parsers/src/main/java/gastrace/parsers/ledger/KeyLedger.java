package gastrace.parsers.ledger;

import gastrace.parsers.aggregator.Attachable;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.Labelled;
import gastrace.parsers.event.WarningKind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Everything that both sides did under one client-made prediction key. The verdict and the catch-up
 * are separate facts, in either order.
 */
public final class KeyLedger extends Attachable {
  /** What the server said of an activation. Other keys get no verdict. */
  public enum Verdict {
    NONE,
    ACCEPTED,
    REJECTED
  }

  /** How the client's catch-up delegates came to run, or to be dropped. */
  public enum CatchUp implements Labelled {
    NONE,
    DIRECT,
    CASCADED,
    SWEPT,
    DROPPED
  }

  // Not List.of(): a loop that meets one class of list is compiled to much less.
  private static final List<KeyLedger> NO_KEYS = new ArrayList<>(0);
  private static final List<Step> NO_STEPS = new ArrayList<>(0);

  private final Player player;
  private final int number;
  private final int lap;
  private final double openedAt;
  private List<KeyLedger> children = NO_KEYS;
  private List<Step> steps = NO_STEPS;

  /** On a root, once it has been asked for. */
  private @Nullable List<KeyLedger> tree;

  @Nullable KeyLedger parent, continues;
  @Nullable String actor, actorBefore, ability, reason, check;
  @Nullable
  Step opened, activated, sent, serverVerdict, heardVerdict, acked, caughtUpBy, rolledBackBy;
  CatchUp catchUp = CatchUp.NONE;
  boolean onServer, ended, evicted, counted;
  double serverEndedAt = Double.POSITIVE_INFINITY;
  Verdict countedAs = Verdict.NONE;
  int rounds;
  double lastActivityAt;

  /** NaN while it is open. */
  double settledAt = Double.NaN;

  double checkAt = Double.NaN;

  KeyLedger(Player player, int number, int lap, double time) {
    this.player = player;
    this.number = number;
    this.lap = lap;
    this.openedAt = time;
    this.lastActivityAt = time;
  }

  void add(Step step) {
    steps = steps.isEmpty() ? new ArrayList<>() : steps;
    steps.add(step);
  }

  void adopt(KeyLedger child) {
    child.root().tree = null;
    root().tree = null;
    if (child.parent != null) {
      child.parent.children.remove(child);
    }
    child.parent = this;
    children = children.isEmpty() ? new ArrayList<>(2) : children;
    children.add(child);
  }

  boolean descendsFrom(KeyLedger ancestor) {
    return parent != null && (parent == ancestor || parent.descendsFrom(ancestor));
  }

  void shrink() {
    steps = NO_STEPS;
  }

  public Player player() {
    return player;
  }

  public KeyId id() {
    StreamState client = player.client();
    return new KeyId(client == null ? player.holder() : client.name(), number, openedAt);
  }

  public int number() {
    return number;
  }

  /** How many times the player's counter had wrapped. */
  public int lap() {
    return lap;
  }

  /** The first sight of it on either side. */
  public double openedAt() {
    return openedAt;
  }

  /** The direct parent or, where the input does not show that, the root. */
  public @Nullable KeyLedger parent() {
    return parent;
  }

  public List<KeyLedger> children() {
    return children;
  }

  public KeyLedger root() {
    KeyLedger root = this;
    while (root.parent != null) {
      root = root.parent;
    }
    return root;
  }

  /**
   * The root and all its descendants, parents first. The list is shared, so copy it to change it.
   */
  public List<KeyLedger> keyTree() {
    KeyLedger root = root();
    if (root.tree == null) {
      List<KeyLedger> members = new ArrayList<>(1 + root.children.size());
      members.add(root);
      for (int i = 0; i < members.size(); i++) {
        for (KeyLedger child : members.get(i).children) {
          members.add(child);
        }
      }
      root.tree = members;
    }
    return root.tree;
  }

  /** The {@link #steps} of the whole tree, key by key. */
  public List<Step> treeSteps() {
    if (parent == null && children.isEmpty()) {
      return steps;
    }
    List<Step> all = new ArrayList<>();
    keyTree().forEach(relative -> all.addAll(relative.steps));
    return all;
  }

  /** How many more of the tree's steps of a kind are the client's than the server's. */
  public int clientSurplus(Predicate<Step> kind) {
    int surplus = 0;
    for (KeyLedger relative : keyTree()) {
      for (Step step : relative.steps) {
        surplus += !kind.test(step) ? 0 : step.onClient() ? 1 : -1;
      }
    }
    return surplus;
  }

  /** Whether it was made to activate an ability, and not by a task or a batch. */
  public boolean isActivation() {
    return activated != null || serverVerdict != null || heardVerdict != null;
  }

  /**
   * The activation that it works for: itself, an ancestor, or the one whose task opened it later.
   */
  public @Nullable KeyLedger activation() {
    KeyLedger key = this;
    KeyLedger continued = continues;
    while (!key.isActivation() && key.parent != null) {
      key = key.parent;
      continued = continued == null ? key.continues : continued;
    }
    return key.isActivation() ? key : continued;
  }

  public @Nullable KeyLedger rejectedAncestor() {
    KeyLedger ancestor = parent;
    while (ancestor != null && ancestor.verdict() != Verdict.REJECTED) {
      ancestor = ancestor.parent;
    }
    return ancestor;
  }

  /** The id of the component that made it, as the client knows it if we have the client. */
  public @Nullable String actor() {
    return actor != null || parent == null ? actor : parent.actor();
  }

  /**
   * The {@link #actor} or, where a log names none for a task's key, the one that the player last
   * activated on.
   */
  public @Nullable String likelyActor() {
    KeyLedger activation = activation();
    return actor() != null ? actor() : activation != null ? activation.actor() : actorBefore;
  }

  /** The ability that it activates or, for a task's key, that sent it. */
  public @Nullable String ability() {
    return ability;
  }

  public Verdict verdict() {
    Step verdict = serverVerdict != null ? serverVerdict : heardVerdict;
    if (verdict == null) {
      return Verdict.NONE;
    }
    return verdict.fact() instanceof Fact.AbilityRejected ? Verdict.REJECTED : Verdict.ACCEPTED;
  }

  /** Whether the server refused it, an ancestor, or the activation that it works for. */
  public boolean isRefused() {
    KeyLedger activation = activation();
    return verdict() == Verdict.REJECTED
        || rolledBackBy != null
        || rejectedAncestor() != null
        || (activation != null && activation.verdict() == Verdict.REJECTED);
  }

  /** The failure tags of a rejection. */
  public @Nullable String reason() {
    return reason;
  }

  /** The activation check that failed, where a log names it. */
  public @Nullable String check() {
    return check;
  }

  public CatchUp catchUp() {
    return catchUp;
  }

  /** The client's first step under it. */
  public @Nullable Step opened() {
    return opened;
  }

  /** The client's activation. */
  public @Nullable Step activated() {
    return activated;
  }

  /** The step that shows an RPC carrying it. */
  public @Nullable Step sent() {
    return sent;
  }

  public @Nullable Step serverVerdict() {
    return serverVerdict;
  }

  public @Nullable Step heardVerdict() {
    return heardVerdict;
  }

  /** The engine's warning that no RPC carried it, if that is among its {@link #steps}. */
  public @Nullable Step unsentWarning() {
    for (Step step : steps) {
      if (step.fact() instanceof Fact.EngineWarning warning
          && warning.kind() == WarningKind.UNSENT_KEY) {
        return step;
      }
    }
    return null;
  }

  /** The server's first write of it to the ack ring. */
  public @Nullable Step acked() {
    return acked;
  }

  /** The ack that caught it up or swept it: its own, a relative's or a later key's. */
  public @Nullable Step caughtUpBy() {
    return caughtUpBy;
  }

  /** The rejection that rolled it back on the client: its own, or an ancestor's by cascade. */
  public @Nullable Step rolledBackBy() {
    return rolledBackBy;
  }

  /** The first of {@link #caughtUpBy} and {@link #rolledBackBy}. A dropped key is not resolved. */
  public @Nullable Step resolvedBy() {
    Step caughtUp = catchUp == CatchUp.DROPPED ? null : caughtUpBy;
    return caughtUp == null || (rolledBackBy != null && rolledBackBy.time() <= caughtUp.time())
        ? rolledBackBy
        : caughtUp;
  }

  /** Seconds until the client heard its verdict or, for a key without one, its own ack; or NaN. */
  public double roundTrip() {
    return secondsUntil(
        heardVerdict != null
            ? heardVerdict
            : verdict() == Verdict.REJECTED
                ? rolledBackBy
                : catchUp == CatchUp.DIRECT ? caughtUpBy : null);
  }

  /** Seconds until its catch-up delegates ran on the client, or NaN. */
  public double timeToCatchUp() {
    return secondsUntil(catchUp == CatchUp.DROPPED ? null : caughtUpBy);
  }

  private double secondsUntil(@Nullable Step answer) {
    return opened != null && answer != null && opened.stream().isTimed()
        ? answer.time() - opened.time()
        : Double.NaN;
  }

  public boolean isResolved() {
    return evicted || resolvedBy() != null;
  }

  /** Whether this is a new ledger for a key that was resolved too long ago to be remembered. */
  public boolean wasEvicted() {
    return evicted;
  }

  /** Whether the client has ended the activation. */
  public boolean hasEnded() {
    return ended;
  }

  /** When the server ended or refused the activation that it works for; infinite until then. */
  public double serverEndedAt() {
    KeyLedger activation = activation();
    return activation == null ? Double.POSITIVE_INFINITY : activation.serverEndedAt;
  }

  /** Whether the server's stream shows it at all. */
  public boolean isOnServer() {
    return onServer;
  }

  /** Whether anything shows that it left the client. */
  public boolean reachedTheWire() {
    return sent != null
        || onServer
        || activated != null
        || heardVerdict != null
        || catchUp == CatchUp.DIRECT;
  }

  /** Both sides' steps since it last settled, in match order. */
  public List<Step> steps() {
    return steps;
  }

  /** How many times it has settled. More than once means work under an old key. */
  public int rounds() {
    return rounds;
  }

  public boolean isSettled() {
    return !Double.isNaN(settledAt);
  }
}
