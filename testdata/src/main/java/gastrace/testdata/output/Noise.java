package gastrace.testdata.output;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.SplittableRandom;

/** Made-up lines of other categories. They use their own random numbers, so they alter no match. */
final class Noise {
  private static final int PER_THREE_ABILITY_LINES = 7;

  /** The bytes around a number. */
  private static final class Template {
    final byte[] before;
    final byte[] after;

    Template(String before, String after) {
      this.before = before.getBytes(StandardCharsets.US_ASCII);
      this.after = after.getBytes(StandardCharsets.US_ASCII);
    }
  }

  private static final List<Template> TEMPLATES =
      List.of(
          new Template("LogNetTraffic: Verbose: Channel 14 sent a bunch of ", " bits"),
          new Template(
              "LogCharacterMovement: Verbose: Move combined with the pending one, time stamp ",
              ".250000"),
          new Template(
              "LogAnimation: Verbose: ABP_Hero_C_0 blends from Locomotion to Jump, update ", ""),
          new Template(
              "LogStreaming: Display: Finished loading /Game/Environment/Props/SM_Crate_",
              " in 0.41 ms"),
          new Template(
              "LogAudio: Verbose: Source ",
              " starts /Game/Audio/Footsteps/SC_Step_Concrete.SC_Step_Concrete"),
          new Template("LogNavigation: Verbose: Rebuilt tile ", " of RecastNavMesh-Default"),
          new Template("LogNiagara: Verbose: NS_Dust_", " returns to its pool"),
          new Template("LogPhysics: Verbose: Body ", " of BP_Barrel_C_2 went to sleep"),
          new Template("LogBlueprintUserMessages: [WBP_Scoreboard_C_0] Refreshed row ", ""),
          new Template("LogGarbage: Verbose: Purged ", " unreachable objects"));

  private final SplittableRandom random;
  private final boolean filler;
  private int thirdsOwed;

  Noise(int seed, boolean filler) {
    random = new SplittableRandom(seed);
    this.filler = filler;
  }

  void countAbilityLine() {
    thirdsOwed += filler ? PER_THREE_ABILITY_LINES : 0;
  }

  void catchUp(LogFile log) {
    while (thirdsOwed >= 3) {
      write(log);
    }
  }

  void write(LogFile log) {
    thirdsOwed -= filler ? 3 : 0;
    Template template = TEMPLATES.get(random.nextInt(TEMPLATES.size()));
    log.other("").put(template.before).put(random.nextInt(10_000)).put(template.after);
  }
}
