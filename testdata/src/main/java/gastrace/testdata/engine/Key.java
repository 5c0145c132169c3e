package gastrace.testdata.engine;

import gastrace.testdata.scenario.EngineVersion;

/**
 * A prediction key.
 *
 * @param base the outermost key of the chain, or 0 for a root
 * @param client the index of the machine that made it
 */
public record Key(int number, int base, boolean server, int client) {
  public static final Key NONE = new Key(0, 0, false, 0);

  public boolean isValid() {
    return number > 0;
  }

  public boolean isClientKey() {
    return number > 0 && !server;
  }

  public int root() {
    return base == 0 ? number : base;
  }

  /** This key after the wire. A client's key goes back only to that client. */
  Key receivedBy(Machine machine) {
    if (!isClientKey()) {
      return this;
    }
    if (!machine.isServer() && machine.index != client) {
      return NONE;
    }
    boolean sendsBase = !machine.world.version.atLeast(EngineVersion.V5_4_1);
    return sendsBase || base == 0 ? this : new Key(number, 0, false, client);
  }
}
