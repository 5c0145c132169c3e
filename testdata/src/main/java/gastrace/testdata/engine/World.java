package gastrace.testdata.engine;

import gastrace.testdata.scenario.AbilityNames;
import gastrace.testdata.scenario.EngineVersion;
import gastrace.testdata.scenario.Extra;
import gastrace.testdata.scenario.Fault;
import gastrace.testdata.scenario.Scenario;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** A server and its clients on one true clock, which none of them can read. */
public final class World {
  public static final int TICKS_PER_SECOND = 60;

  public final EngineVersion version;
  public final AbilityNames names;
  public final Random random;
  public final Machine server;
  public final GameMode gameMode = new GameMode(this);

  /** The server, then the clients, by index. */
  public final List<Machine> machines = new ArrayList<>();

  private final Deque<Story> stories = new ArrayDeque<>();
  private final Agenda agenda = new Agenda(this, this::tick);
  private Story story = new Story(null, 0, 0);
  private int calmTicks;
  private int tick;
  private int lastNetId = 8;
  private long clientKeys;

  /** With {@code oneProcess}, as in the editor, all machines share counters and delegates. */
  public World(Scenario scenario, boolean oneProcess) {
    version = scenario.engine();
    names = scenario.names();
    // Neighbouring seeds give java.util.Random similar first values.
    random = new Random(scenario.seed() * 0x9E3779B97F4A7C15L);
    story.close();
    EngineProcess shared = new EngineProcess(version, scenario.firstKey(), random.nextInt(40));
    server = new Machine(this, 0, shared, scenario.listenServer(), scenario.network());
    machines.add(server);
    for (int index = 1; index <= scenario.clients(); index++) {
      EngineProcess own = new EngineProcess(version, scenario.firstKey(), random.nextInt(40));
      machines.add(new Machine(this, index, oneProcess ? shared : own, true, scenario.network()));
      if (scenario.has(Extra.LATE_JOINS) && index % 2 == 1) {
        machines.get(index).connection.startClosed();
      }
    }
  }

  public static int ticks(double seconds) {
    return (int) Math.round(seconds * TICKS_PER_SECOND);
  }

  public static double seconds(int ticks) {
    return ticks / (double) TICKS_PER_SECOND;
  }

  public int tick() {
    return tick;
  }

  /** Counts the ticks in which nobody was stalled, joining or leaving. */
  public int calmTicks() {
    return calmTicks;
  }

  public List<Machine> clients() {
    return machines.subList(1, machines.size());
  }

  /** Acts from outside the game, between frames, by a clock that no hitch stops. */
  public void after(double seconds, Runnable action) {
    agenda.add(tick + Math.max(1, ticks(seconds)), action);
  }

  public long clientKeys() {
    return clientKeys;
  }

  /** Runs one client frame. The server runs at half that rate. */
  public void step() {
    tick++;
    agenda.runDue();
    machines.forEach(Machine::step);
    boolean calm = !gameMode.isTravelling();
    for (Machine client : clients()) {
      client.connection.recordTick();
      calm &= !client.connection.isStalled();
    }
    calmTicks += calm ? 1 : 0;
  }

  /** Stories in order of their start. Whoever judges them takes them from here. */
  public Deque<Story> stories() {
    return stories;
  }

  /** Runs an action as the start of a new story. */
  public void tell(@Nullable Fault fault, Runnable action) {
    within(begin(fault, null), action);
  }

  Story begin(@Nullable Fault fault, @Nullable Story parent) {
    Story begun = new Story(fault, tick, calmTicks);
    if (parent != null) {
      parent.children().add(begun);
    }
    stories.add(begun);
    return begun;
  }

  Story story() {
    return story;
  }

  void within(Story inner, Runnable action) {
    Story outer = story;
    story = inner;
    action.run();
    story = outer;
  }

  int nextNetId() {
    lastNetId += 2;
    return lastNetId;
  }

  void countClientKey() {
    clientKeys++;
  }
}
