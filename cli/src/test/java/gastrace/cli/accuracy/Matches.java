package gastrace.cli.accuracy;

import gastrace.testdata.scenario.AbilityNames;
import gastrace.testdata.scenario.EngineVersion;
import gastrace.testdata.scenario.Extra;
import gastrace.testdata.scenario.Fault;
import gastrace.testdata.scenario.GameStyle;
import gastrace.testdata.scenario.Network;
import gastrace.testdata.scenario.Scenario;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;

/** A varied, endless series of scenarios. */
final class Matches {
  private static final List<Network> NETWORKS =
      List.of(Network.TYPICAL, Network.POOR, Network.TYPICAL, Network.LAN);

  private Matches() {}

  /** One match in three is healthy, one has the core faults, and one has them all. */
  static Scenario numbered(long seed, int seconds) {
    Random random = new Random(~seed * 0x9E3779B97F4A7C15L);
    Scenario match = plain(seed, seconds).withNames(pick(List.of(AbilityNames.values()), random));
    for (Extra extra : List.of(Extra.CHATTER, Extra.EARLY_SIGNALS)) {
      match = random.nextInt(4) == 0 ? match : match.adding(extra);
    }
    return random.nextInt(EngineVersion.values().length) == 0
        ? match.withEngine(EngineVersion.V5_7)
        : match;
  }

  /** As {@link #numbered}, and each messy extra is in two matches of three. */
  static Scenario messy(long seed, int seconds) {
    SplittableRandom random = new SplittableRandom(seed);
    return numbered(seed, seconds)
        .adding(
            Extra.messy().stream().filter(extra -> random.nextInt(3) > 0).toArray(Extra[]::new));
  }

  /** The same up to 5.6, with Blueprint names and no extras. */
  private static Scenario plain(long seed, int seconds) {
    Random random = new Random(seed * 0x9E3779B97F4A7C15L);
    return Scenario.of(seed)
        .withSeconds(seconds)
        .withClients(1 + random.nextInt(6))
        .withEngine(
            pick(List.copyOf(EnumSet.range(EngineVersion.V5_3, EngineVersion.V5_6)), random))
        .withStyle(pick(List.of(GameStyle.values()), random))
        .withNetwork(pick(NETWORKS, random))
        .withListenServer(random.nextInt(5) == 0)
        .withFirstKey(random.nextInt(6) == 0 ? 32_700 : 1)
        .withFaults(seed % 3 == 0 ? Set.of() : seed % 3 == 1 ? Fault.core() : Fault.all());
  }

  private static <T> T pick(List<T> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }

  static String describe(Scenario match) {
    return String.format(
        Locale.ROOT,
        "seed %d (%s %s, %d clients, %d ms%s, %s, %s)",
        match.seed(),
        match.engine().number(),
        match.style(),
        match.clients(),
        match.network().roundTripMillis(),
        match.listenServer() ? ", listen" : "",
        match.names(),
        match.extras().stream().sorted().toList());
  }
}
