package gastrace.testdata.scenario;

import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;

/**
 * Everything that decides a match. Start from {@link #of} and change what matters.
 *
 * @param seconds how long players play; a quiet spell follows, in which everything settles
 * @param faultsPerMinute how often each client uses one of the faulty abilities
 * @param firstKey where each client's key counter starts; near 32767, keys wrap
 * @param filler whether logs get lines of other categories, so that 30% are ability lines
 */
public record Scenario(
    long seed,
    int clients,
    int seconds,
    EngineVersion engine,
    GameStyle style,
    Network network,
    boolean listenServer,
    Set<Fault> faults,
    double faultsPerMinute,
    int firstKey,
    boolean filler) {
  public static final int MAX_CLIENTS = 64;
  public static final int MAX_SECONDS = 10_000_000;

  public Scenario {
    require(clients >= 1 && clients <= MAX_CLIENTS, "clients must be 1 to " + MAX_CLIENTS);
    require(seconds >= 1 && seconds <= MAX_SECONDS, "seconds must be 1 to " + MAX_SECONDS);
    require(faultsPerMinute > 0 && faultsPerMinute <= 60, "faults a minute must be over 0, to 60");
    require(firstKey >= 1 && firstKey <= Short.MAX_VALUE, "the first key must be 1 to 32767");
    // An EnumSet, because the order of iteration decides the match.
    Set<Fault> ordered = EnumSet.noneOf(Fault.class);
    ordered.addAll(faults);
    faults = Collections.unmodifiableSet(ordered);
  }

  /** A healthy minute for two clients on 5.5. */
  public static Scenario of(long seed) {
    return new Scenario(
        seed,
        2,
        60,
        EngineVersion.V5_5,
        GameStyle.ARENA,
        Network.TYPICAL,
        false,
        Set.of(),
        6,
        1,
        false);
  }

  public Scenario withSeed(long seed) {
    return new Scenario(
        seed,
        clients,
        seconds,
        engine,
        style,
        network,
        listenServer,
        faults,
        faultsPerMinute,
        firstKey,
        filler);
  }

  public Scenario withClients(int clients) {
    return new Scenario(
        seed,
        clients,
        seconds,
        engine,
        style,
        network,
        listenServer,
        faults,
        faultsPerMinute,
        firstKey,
        filler);
  }

  public Scenario withSeconds(int seconds) {
    return new Scenario(
        seed,
        clients,
        seconds,
        engine,
        style,
        network,
        listenServer,
        faults,
        faultsPerMinute,
        firstKey,
        filler);
  }

  public Scenario withEngine(EngineVersion engine) {
    return new Scenario(
        seed,
        clients,
        seconds,
        engine,
        style,
        network,
        listenServer,
        faults,
        faultsPerMinute,
        firstKey,
        filler);
  }

  public Scenario withStyle(GameStyle style) {
    return new Scenario(
        seed,
        clients,
        seconds,
        engine,
        style,
        network,
        listenServer,
        faults,
        faultsPerMinute,
        firstKey,
        filler);
  }

  public Scenario withNetwork(Network network) {
    return new Scenario(
        seed,
        clients,
        seconds,
        engine,
        style,
        network,
        listenServer,
        faults,
        faultsPerMinute,
        firstKey,
        filler);
  }

  public Scenario withListenServer(boolean listenServer) {
    return new Scenario(
        seed,
        clients,
        seconds,
        engine,
        style,
        network,
        listenServer,
        faults,
        faultsPerMinute,
        firstKey,
        filler);
  }

  public Scenario withFaults(Set<Fault> faults) {
    return new Scenario(
        seed,
        clients,
        seconds,
        engine,
        style,
        network,
        listenServer,
        faults,
        faultsPerMinute,
        firstKey,
        filler);
  }

  public Scenario withFaults(Fault... faults) {
    return withFaults(Set.of(faults));
  }

  public Scenario withFaultsPerMinute(double faultsPerMinute) {
    return new Scenario(
        seed,
        clients,
        seconds,
        engine,
        style,
        network,
        listenServer,
        faults,
        faultsPerMinute,
        firstKey,
        filler);
  }

  public Scenario withFirstKey(int firstKey) {
    return new Scenario(
        seed,
        clients,
        seconds,
        engine,
        style,
        network,
        listenServer,
        faults,
        faultsPerMinute,
        firstKey,
        filler);
  }

  public Scenario withFiller(boolean filler) {
    return new Scenario(
        seed,
        clients,
        seconds,
        engine,
        style,
        network,
        listenServer,
        faults,
        faultsPerMinute,
        firstKey,
        filler);
  }

  private static void require(boolean condition, String message) {
    if (!condition) {
      throw new IllegalArgumentException(message);
    }
  }
}
