package gastrace.testdata.engine;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;

/** Who is in the server's map, and the travel from one map to the next. */
public final class GameMode {
  /** How long loading a map blocks a machine. */
  public static final double LOAD_SECONDS = 1.5;

  /** The net driver's ServerTravelPause. */
  private static final double TRAVEL_PAUSE_SECONDS = 4;

  private static final List<String> MAPS = List.of("Arena", "Dock");

  private final World world;
  private final List<Integer> mapStartTicks = new ArrayList<>(List.of(0));
  private Consumer<Machine> onStart = machine -> {};
  private Consumer<Machine> onLogin = client -> {};
  private Runnable onMapLoaded = () -> {};
  private boolean travelling;

  GameMode(World world) {
    this.world = world;
  }

  /** What to do when a process starts late, and when a machine begins a new world. */
  public void onStart(Consumer<Machine> action) {
    onStart = action;
  }

  public void onLogin(Consumer<Machine> action) {
    onLogin = action;
  }

  public void onMapLoaded(Runnable action) {
    onMapLoaded = action;
  }

  /** From 1. */
  public int mapNumber() {
    return mapStartTicks.size();
  }

  public static String mapName(int number) {
    return MAPS.get((number - 1) % MAPS.size());
  }

  public int ticksIntoMap(int tick) {
    int found = Collections.binarySearch(mapStartTicks, tick);
    return tick - mapStartTicks.get(found >= 0 ? found : -found - 2);
  }

  public boolean isTravelling() {
    return travelling;
  }

  public boolean canTravel() {
    return !travelling
        && world.clients().stream().noneMatch(client -> client.connection.isChanging());
  }

  /** A ServerTravel that is not seamless: every connection closes, and every actor goes. */
  public void travel() {
    travelling = true;
    world.server.inThisTick(
        () -> {
          world.server.probe().travelOrdered();
          connected().forEach(client -> client.connection.orderTravel());
          world.server.after(TRAVEL_PAUSE_SECONDS, this::switchMap);
        });
  }

  private void switchMap() {
    Machine server = world.server;
    connected().forEach(client -> client.connection.closeOnServer(Connection.End.TRAVEL));
    server.probe().switchingMap();
    server.endWorld();
    server.hitch(LOAD_SECONDS);
    server.after(
        0,
        () -> {
          mapStartTicks.add(world.tick());
          travelling = false;
          server.beginWorld();
          onMapLoaded.run();
        });
  }

  /** The clients that the server has a connection to. */
  public List<Machine> connected() {
    return world.clients().stream().filter(client -> client.connection.isOpenOnServer()).toList();
  }

  void started(Machine machine) {
    onStart.accept(machine);
  }

  void admit(Machine client) {
    world.server.components().forEach(component -> component.openChannel(client));
    onLogin.accept(client);
  }

  void logOut(Machine client) {
    for (Component component : List.copyOf(world.server.components())) {
      component.channels.removeIf(channel -> channel.client == client);
      if (component.actor.owner() == client.index) {
        component.tearDown();
      }
    }
  }
}
