package gastrace.testdata;

import gastrace.testdata.engine.Machine;
import gastrace.testdata.engine.World;
import gastrace.testdata.game.Demo;
import gastrace.testdata.game.Match;
import gastrace.testdata.scenario.Form;
import gastrace.testdata.scenario.Scenario;
import gastrace.testdata.scenario.Truth;
import gastrace.testdata.truth.Auditor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Plays a match and writes it to a folder. The same arguments always give the same bytes. */
public final class Simulation {
  private Simulation() {}

  public static Outcome run(Scenario scenario, Form form, Path folder) throws IOException {
    return collect(
        scenario, form, folder, (world, playing) -> Match.start(world, scenario, playing));
  }

  /** A few seconds of one client, in which each core bug occurs once. */
  public static Outcome demo(Form form, Path folder) throws IOException {
    return collect(Demo.SCENARIO, form, folder, (world, playing) -> Demo.start(world));
  }

  /**
   * As {@link #run}, in flat memory: truths go to the consumer and not into the outcome. Players
   * stop early once the files hold {@code enoughBytes}.
   */
  public static Outcome stream(
      Scenario scenario, Form form, Path folder, long enoughBytes, Consumer<Truth> truths)
      throws IOException {
    return play(
        scenario,
        form,
        folder,
        enoughBytes,
        truths,
        (world, playing) -> Match.start(world, scenario, playing));
  }

  private static Outcome collect(
      Scenario scenario, Form form, Path folder, BiConsumer<World, BooleanSupplier> game)
      throws IOException {
    List<Truth> truths = new ArrayList<>();
    Outcome outcome = play(scenario, form, folder, Long.MAX_VALUE, truths::add, game);
    return new Outcome(outcome.files(), List.copyOf(truths), outcome.clientKeys());
  }

  private static Outcome play(
      Scenario scenario,
      Form form,
      Path folder,
      long enoughBytes,
      Consumer<Truth> truths,
      BiConsumer<World, BooleanSupplier> game)
      throws IOException {
    World world = new World(scenario, form == Form.EDITOR_LOG);
    Auditor auditor = new Auditor(world, truths);
    try (TraceFiles files = new TraceFiles(folder)) {
      files.attach(world, form, scenario);
      BooleanSupplier playing =
          () -> world.tick() < World.ticks(scenario.seconds()) && files.size() < enoughBytes;
      game.accept(world, playing);
      int quietTicks = 0;
      while (quietTicks < World.ticks(Auditor.STORY_SECONDS)) {
        int calmBefore = world.calmTicks();
        world.step();
        auditor.observe();
        quietTicks += playing.getAsBoolean() ? 0 : world.calmTicks() - calmBefore;
      }
      auditor.finish();
      for (Machine machine : world.machines) {
        machine.probe().matchEnded();
      }
      return new Outcome(files.paths(), List.of(), world.clientKeys());
    }
  }
}
