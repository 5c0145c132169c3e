package gastrace.parsers.unreal;

import gastrace.parsers.event.AssetNames;
import gastrace.parsers.event.Eldest;
import gastrace.parsers.event.Event;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Names the instances of C++ abilities by their class. An instance's number replaces any that the
 * class name ends in, so the class is taken from the lines that name the default object.
 */
final class AbilityClasses {
  private static final int REMEMBERED = 4096;

  private final Map<Integer, String> classOfSpec = new LinkedHashMap<>(16, 0.75f, true);

  /** Some verdicts have a key and no spec handle. */
  private final Map<Integer, LogMessage> activationOfKey = new LinkedHashMap<>();

  /** Called as lines are read, which is ahead of their naming. */
  void learn(LogMessage message) {
    if (message.ability == null) {
      return;
    } else if (message.namesInstance) {
      if (message.hasClientKey()) {
        activationOfKey.put(message.key, message);
        Eldest.trim(activationOfKey, REMEMBERED);
      }
      return;
    }
    int spec = message.spec;
    LogMessage activation = message.hasClientKey() ? activationOfKey.remove(message.key) : null;
    // A server that rejects a key has not activated it, so that activation is another client's.
    if (spec == Event.UNKNOWN
        && activation != null
        && message.kind != MessageKind.REJECTED
        && AssetNames.mayBeOneClass(activation.ability, message.ability)) {
      spec = activation.spec;
    }
    if (spec != Event.UNKNOWN) {
      classOfSpec.put(spec, message.ability);
      Eldest.trim(classOfSpec, REMEMBERED);
    }
  }

  void name(List<LogMessage> frame) {
    for (LogMessage message : frame) {
      String known = message.namesInstance ? classOfSpec.get(message.spec) : null;
      if (known != null && AssetNames.mayBeOneClass(known, message.ability)) {
        message.ability = known;
      }
    }
  }
}
