package gastrace.testdata.output;

import static gastrace.testdata.scenario.EngineVersion.V5_4;
import static gastrace.testdata.scenario.EngineVersion.V5_4_1;
import static gastrace.testdata.scenario.EngineVersion.V5_5;
import static gastrace.testdata.scenario.EngineVersion.V5_6;

import gastrace.testdata.engine.Activation;
import gastrace.testdata.engine.Actor;
import gastrace.testdata.engine.Component;
import gastrace.testdata.engine.Key;
import gastrace.testdata.engine.Machine;
import gastrace.testdata.engine.Refusal;
import gastrace.testdata.engine.Spec;
import gastrace.testdata.scenario.EngineVersion;

/** The lines about keys and activations, in each version's wording. */
abstract class AbilityLog extends NetLog {
  static final String LOG = "LogAbilitySystem: ";
  static final String DISPLAY = LOG + "Display: ";
  static final String VERBOSE = LOG + "Verbose: ";
  private static final String KEYS_VERBOSE = "LogPredictionKey: Verbose: ";
  private static final String KEYS_WARNING = "LogPredictionKey: Warning: ";

  AbilityLog(LogFile log, Machine machine) {
    super(log, machine);
  }

  final String text(Key key) {
    return text(key, machine.world.version);
  }

  static String text(Key key, EngineVersion version) {
    return key.server() && version.atLeast(V5_4_1)
        ? "[Srv: " + key.number() + "]"
        : "[" + key.number() + "/" + key.base() + "]";
  }

  static String defaultObject(String asset) {
    return "Default__" + asset + "_C";
  }

  private static String cdo(Spec spec) {
    return spec.defaultObject();
  }

  @Override
  public void actorAdded(Component component) {
    log.chatter.spawned(component);
  }

  @Override
  public void abilityGiven(Component component, Spec spec) {
    if (!from(V5_4_1)) {
      return;
    }
    if (machine.isServer()) {
      log.line(LOG)
          .put(component.name)
          .put(": GiveAbility ")
          .put(cdo(spec))
          .put(" [")
          .put(spec.handle())
          .put("] Level: 1 Source: None");
    } else {
      log.line(VERBOSE)
          .put(component.name)
          .put(": OnGiveAbility (Non-Auth): [")
          .put(spec.handle())
          .put("] ")
          .put(cdo(spec))
          .put(". Level: 1");
    }
  }

  @Override
  public void keySent(Component component, Key key, String rpc, boolean firstInWindow) {
    if (firstInWindow && from(V5_4_1)) {
      log.line(KEYS_VERBOSE)
          .put("Sent key ")
          .put(text(key))
          .put(from(V5_4) ? " with " + rpc : "")
          .put(" to confirm BaseKey ")
          .put(key.root());
    }
  }

  @Override
  public void windowUnsent(Key key) {
    if (from(V5_4_1)) {
      log.line(KEYS_WARNING).put(WarningTexts.windowUnsent(key, machine.world.version));
    }
  }

  @Override
  public void chainTooDeep() {
    if (from(V5_4_1)) {
      log.ensure(
          "Current - Base < 20",
          "Deep PredictionKey Chain Detected.  It's likely there's circular logic that could stack overflow.");
    }
  }

  @Override
  public void keyAcked(Component component, Key key, boolean changed) {
    if (from(V5_4)) {
      log.line(KEYS_VERBOSE).put("Server: ReplicatePredictionKey ").put(text(key));
    }
  }

  @Override
  public void serverKeyWithheld(Key key) {
    log.line(VERBOSE)
        .put("Server: NOT replicating PredictionKey ")
        .put(text(key))
        .put(" due to being server initiated. See CVarReplicateServerKeysAsAcknowledged.");
  }

  @Override
  public void ackReceived(Key key) {
    log.line(VERBOSE).put("FReplicatedPredictionKeyItem::OnRep ").put(text(key));
  }

  @Override
  public void keySwept(int key, Key ack, Key inItsSlot) {
    if (from(V5_4_1)) {
      log.line(KEYS_WARNING).put(WarningTexts.keySwept(key, ack, inItsSlot, machine.world.version));
    } else {
      log.line(LOG)
          .put("Passed PredictionKey ")
          .put(key)
          .put(" in Delegate map while OnRep'ing ")
          .put(text(ack));
    }
  }

  @Override
  public void batchBegan(Spec spec) {
    log.line(DISPLAY).put("::BeginServerAbilityRPCBatch ").put(spec.handle());
  }

  @Override
  public void batchCalled(Spec spec, Key key) {
    if (machine.isServer()) {
      log.line(DISPLAY)
          .put("::ServerAbilityRPCBatch_Implementation ")
          .put(spec.handle())
          .put(" ")
          .put(text(key));
    } else {
      log.line(DISPLAY)
          .put("::EndServerAbilityRPCBatch. Calling ServerAbilityRPCBatch. Handle: ")
          .put(spec.handle())
          .put(". PredictionKey: ")
          .put(text(key))
          .put(".");
    }
  }

  @Override
  public void tryCalled(Spec spec, Key key, boolean batched) {
    log.line(DISPLAY)
        .put("::CallServerTryActivateAbility ")
        .put(spec.handle())
        .put(" 1 ")
        .put(text(key));
    if (!batched) {
      log.line(DISPLAY).put("    NO BATCH IN SCOPE");
    }
  }

  @Override
  public void targetData(Component component, Spec spec, Key activation, Key key, Actor target) {
    if (!machine.isServer()) {
      log.line(DISPLAY)
          .put("::CallServerSetReplicatedTargetData ")
          .put(spec.handle())
          .put(" ")
          .put(text(activation))
          .put(" FGameplayAbilityTargetData_SingleTargetHit None ")
          .put(text(key));
    }
  }

  @Override
  public void endCalled(Activation run) {
    log.line(DISPLAY)
        .put("::CallServerEndAbility ")
        .put(run.spec.handle())
        .put(" (0 ")
        .put(text(run.key))
        .put(") ")
        .put(text(run.self.scopedKey()));
  }

  @Override
  public void activationRefused(Component component, Spec spec, Refusal refusal) {
    switch (refusal.check()) {
      case COOLDOWN -> couldNotActivate(component, spec, "Cooldown", refusal);
      case COST -> couldNotActivate(component, spec, "Cost", refusal);
      case TAGS ->
          couldNotActivate(component, spec, "Blocking Tags or Missing Required Tags", refusal);
      case ALREADY_ACTIVE ->
          log.line(VERBOSE)
              .put("Can't activate instanced per actor ability ")
              .put(cdo(spec))
              .put(" when their is already a currently active instance for this actor.");
      case DENIED -> {}
    }
  }

  private void couldNotActivate(Component component, Spec spec, String cause, Refusal refusal) {
    if (from(V5_4_1)) {
      log.line(VERBOSE)
          .put(component.name)
          .put(": ")
          .put(cdo(spec))
          .put(" could not be activated due to ")
          .put(cause)
          .put(from(V5_6) ? " (" + refusal.tag() + ")" : "");
    } else {
      log.line(VERBOSE)
          .put("Ability could not be activated due to ")
          .put(cause)
          .put(": ")
          .put(spec.instance());
    }
  }

  @Override
  public void rejectionSent(Component component, Spec spec, Key key, Refusal refusal) {
    if (refusal.check() != Refusal.Check.DENIED) {
      log.line(DISPLAY)
          .put(
              from(V5_5)
                  ? "InternalServerTryActivateAbility: "
                  : "InternalServerTryActivateAbility. ")
          .put("Rejecting ClientActivation of ")
          .put(cdo(spec))
          .put(from(V5_5) ? " with PredictionKey " + text(key) : "")
          .put(". InternalTryActivateAbility failed: ")
          .put(refusal.tag());
    }
  }

  @Override
  public void acceptanceHeard(Component component, Spec spec, Key key) {
    if (from(V5_4_1)) {
      log.line(VERBOSE)
          .put(component.name)
          .put(": Server Confirmed [")
          .put(spec.handle())
          .put("] ")
          .put(cdo(spec))
          .put(". PredictionKey: ")
          .put(text(key));
    }
    log.chatter.specChanged(component, spec);
  }

  @Override
  public void rejectionHeard(Component component, Spec spec, Key key) {
    log.line(DISPLAY)
        .put("ClientActivateAbilityFailed_Implementation. PredictionKey :")
        .put(key.number())
        .put(" Ability: ")
        .put(cdo(spec));
    log.chatter.specChanged(component, spec);
  }

  @Override
  public void caughtUpBeforeVerdict(Activation run) {
    log.line(DISPLAY)
        .put(from(V5_5) ? "" : "UAbilitySystemComponent::")
        .put("OnClientActivateAbilityCaughtUp. Ability ")
        .put(cdo(run.spec))
        .put(" caught up to PredictionKey ")
        .put(run.key.number())
        .put(" but instance is still active and in predicting state.");
  }

  @Override
  public void activationReturned(Activation run) {
    if (from(V5_4_1)) {
      instanceLine(run, ": Activated [").put("PredictionKey: ").put(text(run.key)).put(".");
    }
    if (from(V5_5) && machine.isServer() && run.key.isClientKey()) {
      log.line(VERBOSE)
          .put("InternalServerTryActivateAbility: Accepted ClientActivation of ")
          .put(cdo(run.spec))
          .put(" with PredictionKey ")
          .put(text(run.key))
          .put(".");
    }
  }

  @Override
  public void ended(Activation run) {
    if (from(V5_4_1)) {
      instanceLine(run, ": Ended [").put("WasCancelled: ").put(run.wasCancelled()).put(".");
    }
  }

  private TextFile instanceLine(Activation run, String verb) {
    return log.line(LOG)
        .put(run.self.name)
        .put(verb)
        .put(run.spec.handle())
        .put("] ")
        .put(run.spec.instance())
        .put(". Level: 1. ");
  }

  @Override
  public void frameEnded() {
    log.frameEnded();
  }

  @Override
  public void matchEnded() {
    log.finish();
  }
}
