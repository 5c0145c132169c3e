package gastrace.cli.accuracy;

import gastrace.testdata.scenario.EngineVersion;
import gastrace.testdata.scenario.Fault;
import gastrace.testdata.scenario.GameStyle;
import gastrace.testdata.scenario.Network;
import gastrace.testdata.scenario.Scenario;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;

/** A varied, endless series of scenarios. */
final class Matches {
  private static final List<Network> NETWORKS =
      List.of(Network.TYPICAL, Network.POOR, Network.TYPICAL, Network.LAN);

  private Matches() {}

  /** One match in three is healthy, one has the core faults, and one has them all. */
  static Scenario numbered(long seed, int seconds) {
    Random random = new Random(seed * 0x9E3779B97F4A7C15L);
    return Scenario.of(seed)
        .withSeconds(seconds)
        .withClients(1 + random.nextInt(6))
        .withEngine(
            List.of(EngineVersion.values()).get(random.nextInt(EngineVersion.values().length)))
        .withStyle(List.of(GameStyle.values()).get(random.nextInt(GameStyle.values().length)))
        .withNetwork(NETWORKS.get(random.nextInt(NETWORKS.size())))
        .withListenServer(random.nextInt(5) == 0)
        .withFirstKey(random.nextInt(6) == 0 ? 32_700 : 1)
        .withFaults(seed % 3 == 0 ? Set.of() : seed % 3 == 1 ? Fault.core() : Fault.all());
  }

  static String describe(Scenario match) {
    return String.format(
        Locale.ROOT,
        "seed %d (%s %s, %d clients, %d ms%s)",
        match.seed(),
        match.engine().number(),
        match.style(),
        match.clients(),
        match.network().roundTripMillis(),
        match.listenServer() ? ", listen" : "");
  }
}
