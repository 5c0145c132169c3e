package gastrace.testdata.engine;

import gastrace.testdata.scenario.EngineVersion;
import java.util.HashMap;
import java.util.Map;

/** The counters and the delegate table, which all worlds in one process share. */
public final class EngineProcess {
  public final DelegateTable delegates;
  private final boolean separateServerKeys;
  private final Map<String, Integer> objectCounts = new HashMap<>();
  private int lastKey;
  private int lastServerKey;
  private int nextEffectHandle;
  private int nextSpecHandle = 1;
  private int lastPackagedNumber;

  EngineProcess(EngineVersion version, int firstKey, int firstEffectHandle) {
    delegates = new DelegateTable(version);
    separateServerKeys = version.atLeast(EngineVersion.V5_4);
    lastKey = firstKey - 1;
    nextEffectHandle = firstEffectHandle;
    // Each process has made a different number of objects by now.
    lastPackagedNumber = Integer.MAX_VALUE - 1200 - 37 * firstEffectHandle;
  }

  int nextKey() {
    lastKey = lastKey % Short.MAX_VALUE + 1;
    delegates.forgetOutcome(lastKey);
    return lastKey;
  }

  Key nextServerKey() {
    lastServerKey = separateServerKeys ? lastServerKey % Short.MAX_VALUE + 1 : nextKey();
    return new Key(lastServerKey, 0, true, 0);
  }

  int nextEffectHandle() {
    return nextEffectHandle++;
  }

  /** A packaged build numbers all its objects from one counter, downwards. */
  int nextPackagedNumber() {
    return --lastPackagedNumber;
  }

  int nextSpecHandle() {
    return nextSpecHandle++;
  }

  /** Objects are numbered in order of creation, so their names differ between processes. */
  String nameObject(String className) {
    return className + "_" + (objectCounts.merge(className, 1, Integer::sum) - 1);
  }
}
