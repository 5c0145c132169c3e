package gastrace.rules.checks;

import gastrace.parsers.event.Capability;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.ledger.AckAccidents;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.model.Model;
import gastrace.parsers.model.key.DeepChain;
import gastrace.parsers.model.key.ForeignKey;
import gastrace.parsers.model.key.LostAck;
import gastrace.rules.engine.BuiltInRule;
import gastrace.rules.engine.Cause;
import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.Reporter;
import gastrace.rules.engine.RuleInfo;
import gastrace.rules.engine.Severity;
import gastrace.rules.engine.Sides;
import gastrace.rules.engine.Words;
import java.util.Objects;

/** A key that reaches another client, loses its slot in the ack ring, or is nested too deep. */
public final class KeyProtocol extends BuiltInRule {
  enum Why implements Cause {
    FOREIGN_KEY(
        "your code gave one client's prediction key to another, which takes it for its own. Search for code that copies FPredictionKey::Current."
            + " Pass on the whole FPredictionKey that the RPC gave you, which the engine sends back only to its owner."),
    SLOT_OVERWRITTEN(
        "the server can acknowledge only 32 consecutive prediction keys in one net update."
            + " Look for Wait Net Sync, Try Activate Ability or FScopedPredictionWindow in a loop or on Tick, and use one for the whole loop."
            + " Or raise Net Update Frequency on the owner of the Ability System Component."),
    SERVER_KEY_IN_RING(
        "the server's own prediction keys displace the client's. From Unreal 5.4.2, set AbilitySystem.PredictionKey.RepServerKeysAsAcknowledged to 0."
            + " Before that, raise Net Update Frequency on the owner of the Ability System Component."),
    CHAIN_TOO_DEEP(
        "look for abilities that trigger each other in a loop through Try Activate Ability or Send Gameplay Event."
            + " If there is an FScopedPredictionWindow or Wait Net Sync for each target, use one for all of them."),
    UNKNOWN(
        "the server can acknowledge only 32 consecutive prediction keys in one net update, so look for Wait Net Sync or Try Activate Ability in a loop."
            + " If your own Server RPC carries the key, start it with FScopedPredictionWindow Window(ASC, Key).");

    private final String fix;

    Why(String fix) {
      this.fix = fix;
    }

    @Override
    public String fix() {
      return fix;
    }
  }

  public KeyProtocol() {
    super(
        new RuleInfo(
            "key-protocol",
            "A prediction key reaches the wrong client, is never acknowledged, or is nested too deep",
            Severity.WARNING,
            RuleInfo.Rank.FURTHER,
            null,
            Why.values()),
        "%s ran into a limit of prediction keys");
  }

  @Override
  public Coverage coverage(Sides sides) {
    Coverage client = sides.clientRecords(EventCategory.KEYS, EventCategory.EFFECTS);
    Coverage server = sides.serverRecords(EventCategory.KEYS, EventCategory.EFFECTS);
    if (client.state() == Coverage.State.NONE && server.state() == Coverage.State.NONE) {
      return client;
    }
    return client.and(server).orPartial().and(sides.bothShow(Capability.EVERY_KEY).orPartial());
  }

  @Override
  public void subscribe(Model model, Reporter out) {
    model.on(LostAck.ALL, lost -> report(lost, out));
    model.on(DeepChain.ALL, chain -> report(chain, out));
    model.on(ForeignKey.ALL, foreign -> report(foreign, out));
  }

  private static void report(LostAck lost, Reporter out) {
    KeyLedger key = lost.key();
    boolean serverKey = lost.rival().event().serverKey();
    Why byClientKey = key.acked() == null ? Why.UNKNOWN : Why.SLOT_OVERWRITTEN;
    String rival = (serverKey ? "server key " : "key ") + lost.rival().event().key();
    out.finding(serverKey ? Why.SERVER_KEY_IN_RING : byClientKey, subject(key, "ack ring"), lost)
        .noteIf(AckAccidents.lostSlotToStall(key))
        .evidence(key.sent(), "the client sent key %s", key.number())
        .evidence(
            lost.at().onClient() ? key.acked() : lost.at(),
            "the server acknowledged key %s",
            key.number())
        .evidence(
            lost.rival(), "%s took its place in ReplicatedPredictionKeyMap, which holds 32", rival)
        .evidence(lost.arrived(), "the acknowledgement of %s reached the client", rival)
        .submit(
            "The client never got the server's answer to prediction key %s: the answer to %s overwrote it",
            key.number(), rival);
  }

  private static void report(DeepChain chain, Reporter out) {
    KeyLedger root = chain.key().root();
    out.finding(Why.CHAIN_TOO_DEEP, subject(chain.key(), "key chain"), chain.at())
        .evidence(root.opened(), "the client made key %s", root.number())
        .evidence(
            chain.at(), "it made key %s while that one was still in scope", chain.key().number())
        .submit(
            "%s made %s prediction keys in one frame, all nested in key %s",
            chain.at().stream().name(), chain.distance(), root.number());
  }

  private static void report(ForeignKey foreign, Reporter out) {
    String owner = foreign.opened().stream().name();
    String receiver = foreign.at().stream().name();
    out.finding(Why.FOREIGN_KEY, foreign.effect(), foreign)
        .evidence(foreign.opened(), "%s made key %s", owner, foreign.key().number())
        .evidence(foreign.original(), "the server applied %s under it", foreign.effect())
        .evidence(foreign.at(), "the effect replicated to %s with the key still on it", receiver)
        .submit(
            "%s received prediction key %s, which belongs to %s",
            receiver, foreign.key().number(), owner);
  }

  /** The ability that a key works for, as a subject that is the same in the next match. */
  private static String subject(KeyLedger key, String otherwise) {
    return Objects.requireNonNullElse(Words.ability(key), otherwise);
  }
}
