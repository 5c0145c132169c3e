package gastrace.testdata.scenario;

import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Everything that decides a match. Start from {@link #of} and change what matters.
 *
 * @param seconds how long players play; a quiet spell follows, in which everything settles
 * @param faultsPerMinute how often each client uses one of the faulty abilities
 * @param stunRaceShare the share of healthy presses that meet a stun, and are rejected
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
    double stunRaceShare,
    int firstKey,
    boolean filler,
    AbilityNames names,
    Set<Extra> extras) {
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
    extras = Set.copyOf(extras);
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
        0.04,
        1,
        false,
        AbilityNames.BLUEPRINT,
        Set.of());
  }

  public Scenario withSeed(long seed) {
    return changed(draft -> draft.seed = seed);
  }

  public Scenario withClients(int clients) {
    return changed(draft -> draft.clients = clients);
  }

  public Scenario withSeconds(int seconds) {
    return changed(draft -> draft.seconds = seconds);
  }

  public Scenario withEngine(EngineVersion engine) {
    return changed(draft -> draft.engine = engine);
  }

  public Scenario withStyle(GameStyle style) {
    return changed(draft -> draft.style = style);
  }

  public Scenario withNetwork(Network network) {
    return changed(draft -> draft.network = network);
  }

  public Scenario withListenServer(boolean listenServer) {
    return changed(draft -> draft.listenServer = listenServer);
  }

  public Scenario withFaults(Set<Fault> faults) {
    return changed(draft -> draft.faults = faults);
  }

  public Scenario withFaults(Fault... faults) {
    return withFaults(Set.copyOf(List.of(faults)));
  }

  public Scenario withFaultsPerMinute(double faultsPerMinute) {
    return changed(draft -> draft.faultsPerMinute = faultsPerMinute);
  }

  public Scenario withStunRaceShare(double stunRaceShare) {
    return changed(draft -> draft.stunRaceShare = stunRaceShare);
  }

  public Scenario withFirstKey(int firstKey) {
    return changed(draft -> draft.firstKey = firstKey);
  }

  public Scenario withFiller(boolean filler) {
    return changed(draft -> draft.filler = filler);
  }

  public Scenario withNames(AbilityNames names) {
    return changed(draft -> draft.names = names);
  }

  public Scenario withExtras(Set<Extra> extras) {
    return changed(draft -> draft.extras = extras);
  }

  /** Keeps the extras that it has. */
  public Scenario adding(Extra... more) {
    Set<Extra> all = new HashSet<>(extras);
    all.addAll(List.of(more));
    return withExtras(all);
  }

  public boolean has(Extra extra) {
    return extras.contains(extra);
  }

  /** Those of the faults for which this match has the engine and the extras. */
  public Set<Fault> plantedFaults() {
    return faults.stream()
        .filter(fault -> fault.fittedInto(this).equals(this))
        .collect(Collectors.toSet());
  }

  private Scenario changed(Consumer<Draft> change) {
    Draft draft = new Draft();
    change.accept(draft);
    return new Scenario(
        draft.seed,
        draft.clients,
        draft.seconds,
        draft.engine,
        draft.style,
        draft.network,
        draft.listenServer,
        draft.faults,
        draft.faultsPerMinute,
        draft.stunRaceShare,
        draft.firstKey,
        draft.filler,
        draft.names,
        draft.extras);
  }

  private final class Draft {
    long seed = seed();
    int clients = clients();
    int seconds = seconds();
    EngineVersion engine = engine();
    GameStyle style = style();
    Network network = network();
    boolean listenServer = listenServer();
    Set<Fault> faults = faults();
    double faultsPerMinute = faultsPerMinute();
    double stunRaceShare = stunRaceShare();
    int firstKey = firstKey();
    boolean filler = filler();
    AbilityNames names = names();
    Set<Extra> extras = extras();
  }

  private static void require(boolean condition, String message) {
    if (!condition) {
      throw new IllegalArgumentException(message);
    }
  }
}
