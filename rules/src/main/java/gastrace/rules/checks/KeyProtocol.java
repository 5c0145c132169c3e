package gastrace.rules.checks;

import gastrace.parsers.event.Capability;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.model.Model;
import gastrace.parsers.model.key.DeepChain;
import gastrace.parsers.model.key.ForeignKey;
import gastrace.parsers.model.key.LostAck;
import gastrace.rules.engine.Cause;
import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.Reporter;
import gastrace.rules.engine.Rule;
import gastrace.rules.engine.RuleInfo;
import gastrace.rules.engine.Severity;
import gastrace.rules.engine.Sides;

/** A key that reaches another client, loses its slot in the ack ring, or is nested too deep. */
public final class KeyProtocol implements Rule {
  enum Why implements Cause {
    FOREIGN_KEY(
        "the engine sends a key back only to the connection that it came from. Pass the FPredictionKey that the RPC gave you, and do not rebuild or replicate its number."),
    SLOT_OVERWRITTEN(
        "the ring holds 32 acks, by key number. Open fewer windows between net updates, or raise the net update frequency of the component's owner."),
    SERVER_KEY_IN_RING(
        "set AbilitySystem.PredictionKey.RepServerKeysAsAcknowledged to 0, which needs 5.4.2 or later, or raise the net update frequency of the component's owner."),
    CHAIN_TOO_DEEP(
        "look for abilities or events that trigger each other in a loop, and for a window opened for each target."),
    UNKNOWN(
        "two keys 32 apart share a slot of the ack ring, so open fewer windows between net updates. Also see that the server opens a window with the first key.");

    private final String fix;

    Why(String fix) {
      this.fix = fix;
    }

    @Override
    public String fix() {
      return fix;
    }
  }

  private static final RuleInfo INFO =
      new RuleInfo(
          "key-protocol",
          "A key reaches another client, loses its slot in the ack ring, or is nested too deep",
          Severity.WARNING,
          RuleInfo.Rank.FURTHER,
          null,
          Why.values());

  @Override
  public RuleInfo info() {
    return INFO;
  }

  @Override
  public String headline(String subject) {
    return subject + " ran into a limit of prediction keys";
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
        .noteIf(key.lostItsSlotToStall())
        .evidence(key.sent(), "the client sent key %s", key.number())
        .evidence(lost.at().onClient() ? key.acked() : lost.at(), "the server acknowledged it")
        .evidence(lost.rival(), "%s has the same slot of the ring", rival)
        .evidence(lost.arrived(), "the ack of %s arrived", rival)
        .submit("The ack of key %s lost its slot to %s", key.number(), rival);
  }

  private static void report(DeepChain chain, Reporter out) {
    KeyLedger root = chain.key().root();
    out.finding(Why.CHAIN_TOO_DEEP, subject(chain.key(), "key chain"), chain.at())
        .evidence(root.opened(), "key %s opened the outermost window", root.number())
        .evidence(chain.at(), "key %s was made inside it", chain.key().number())
        .submit(
            "%s made %s keys inside the window of key %s",
            chain.at().stream().name(), chain.distance(), root.number());
  }

  private static void report(ForeignKey foreign, Reporter out) {
    String owner = foreign.opened().stream().name();
    String receiver = foreign.at().stream().name();
    out.finding(Why.FOREIGN_KEY, foreign.effect(), foreign)
        .evidence(foreign.opened(), "%s made key %s", owner, foreign.key().number())
        .evidence(foreign.original(), "the server applied %s under it", foreign.effect())
        .evidence(foreign.at(), "the copy reached %s with the key still on it", receiver)
        .submit("%s received key %s, which belongs to %s", receiver, foreign.key().number(), owner);
  }

  /** The ability that a key works for, as a subject that is the same in the next match. */
  private static String subject(KeyLedger key, String otherwise) {
    KeyLedger activation = key.activation();
    return activation != null && activation.ability() != null ? activation.ability() : otherwise;
  }
}
