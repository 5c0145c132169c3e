package gastrace.testdata.output;

import gastrace.testdata.engine.Component;
import gastrace.testdata.engine.Key;
import gastrace.testdata.engine.Multicast;
import gastrace.testdata.scenario.EngineVersion;

/** The ability system's warnings, which a log prints and the recorder copies. */
final class WarningTexts {
  private WarningTexts() {}

  /** From 5.4.1. */
  static String windowUnsent(Key key, EngineVersion version) {
    return "No key based off PredictionKey "
        + key.number()
        + " was communicated to the server during ScopedPredictionWindow. "
        + (version.atLeast(EngineVersion.V5_4)
            ? "The PredictionKey has bound callbacks that can never be called (leak)."
            : "This will likely leak a FPredictionKey with dangling CaughtUpTo/Rejected delegates.");
  }

  /** From 5.4.1. */
  static String keySwept(int key, Key ack, Key inItsSlot, EngineVersion version) {
    return "UnAck'd PredictionKey "
        + key
        + " in DelegateMap while OnRep "
        + AbilityLog.text(ack, version)
        + ". This indicates keychains are created w/o being sent to & ack'd by the server."
        + " Last ack'd key in that slot was "
        + AbilityLog.text(inItsSlot, version)
        + ".";
  }

  static String heldTagPredicted(String tag) {
    return "Attempting to predict "
        + tag
        + " tag addition, but potentially non-replicated tag already exists";
  }

  static String absentTagRemoved(String tag) {
    return "Attempted to remove tag: "
        + tag
        + " from tag count container, but it is not explicitly in the container!";
  }

  static String cueThrottled(Component component, Multicast multicast) {
    return "Attempted to fire NetMulticast_InvokeGameplayCueExecuted_"
        + (multicast.rpc() == Multicast.Rpc.EXECUTED_FROM_SPEC ? "FromSpec" : "WithParams")
        + " when no more RPCs are allowed this net update. Max:2 Cue:"
        + (multicast.effect() == null
            ? multicast.cue()
            : AbilityLog.defaultObject(multicast.effect().name))
        + " Instigator:None Component:/Game/Maps/Arena.Arena:PersistentLevel."
        + component.name
        + ".AbilitySystemComponent";
  }
}
