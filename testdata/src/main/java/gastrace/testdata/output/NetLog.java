package gastrace.testdata.output;

import gastrace.testdata.engine.Connection;
import gastrace.testdata.engine.GameMode;
import gastrace.testdata.engine.Machine;
import gastrace.testdata.engine.Probe;
import gastrace.testdata.scenario.EngineVersion;
import java.util.Locale;

/** The lines about connections, maps and long frames. */
abstract class NetLog implements Probe {
  private static final String NET = "LogNet: ";
  private static final String SERVER_ADDRESS = "10.0.0.1";
  private static final String MENU = "/Game/Maps/Menu";
  private static final double LONG_TICK_SECONDS = 5;

  final LogFile log;
  final Machine machine;
  private String map;

  NetLog(LogFile log, Machine machine) {
    this.log = log;
    this.machine = machine;
    map = machine.isInWorld() ? path(1) : MENU;
  }

  final boolean from(EngineVersion version) {
    return machine.world.version.atLeast(version);
  }

  static void listening(LogFile log, int mapNumber) {
    log.other(NET).put(driver(mapNumber)).put(" IpNetDriver listening on port 7777");
  }

  static void welcomed(LogFile log, int mapNumber) {
    log.other(NET)
        .put("Welcomed by server (Level: ")
        .put(path(mapNumber))
        .put(", Game: /Game/Core/BP_Mode.BP_Mode_C)");
  }

  static void joined(LogFile log, Machine client) {
    log.other(NET).put("Join succeeded: Player").put(client.index);
  }

  private static String path(int mapNumber) {
    return "/Game/Maps/" + GameMode.mapName(mapNumber);
  }

  private static String driver(int number) {
    return "Name:GameNetDriver Def:GameNetDriver IpNetDriver_" + (number - 1);
  }

  private int mapNumber() {
    return machine.world.gameMode.mapNumber();
  }

  private int driverNumber() {
    return machine.isServer() ? mapNumber() : machine.connection.number();
  }

  /** The path of the world's actors. */
  final String level() {
    return map + "." + map.substring(map.lastIndexOf('/') + 1);
  }

  /** From 5.5 the engine resets its own clock before it reads it. */
  @Override
  public void timePassed(double seconds) {
    if (seconds > LONG_TICK_SECONDS && machine.isInWorld()) {
      log.other(NET)
          .put("UNetDriver::TickDispatch: Very long time between ticks. DeltaTime: ")
          .fixed(seconds, 2)
          .put(", Realtime: ")
          .fixed(from(EngineVersion.V5_5) ? 0 : seconds, 2)
          .put(". IpNetDriver_")
          .put(driverNumber() - 1);
    }
  }

  @Override
  public void connecting() {
    log.other(NET).put("Browse: " + SERVER_ADDRESS + MENU);
    log.other(NET).put("Game client on port 7777, rate 100000");
  }

  @Override
  public void loginRequested(Machine client) {
    log.other(NET)
        .put("AddClientConnection: Added client connection: ")
        .put(describe(client, false));
    log.other(NET)
        .put("Login request: ?Name=Player")
        .put(client.index)
        .put(" userId: NULL:Player")
        .put(client.index)
        .put(" platform: NULL");
  }

  @Override
  public void welcomed() {
    welcomed(log, mapNumber());
    load(SERVER_ADDRESS, path(mapNumber()));
  }

  @Override
  public void joined(Machine client) {
    log.other(NET).put("Join request: ").put(map).put("?Name=Player").put(client.index);
    joined(log, client);
  }

  @Override
  public void connectionClosed(Machine client, Connection.End why) {
    String connection = describe(client, true);
    if (why == Connection.End.TIMED_OUT) {
      timedOut(connection);
    }
    log.other(NET)
        .put("UNetConnection::Close: ")
        .put(connection)
        .put(", Channels: ")
        .put(machine.components().size() + 4)
        .put(", Time: ")
        .put(log.dateTime());
    if (!machine.isServer() && why != Connection.End.TRAVEL) {
      log.other(NET).put("Browse: " + MENU + "?closed");
      load("", MENU + "?closed");
    }
  }

  private void timedOut(String connection) {
    String error =
        String.format(
            Locale.ROOT,
            "UNetConnection::Tick: Connection TIMED OUT. Closing connection.. Elapsed: %1$.2f, Real: %1$.2f, Good: %1$.2f, DriverTime: %2$.2f, Threshold: %3$d.00, %4$s",
            Connection.TIMEOUT_SECONDS + 0.02,
            machine.elapsed(),
            Connection.TIMEOUT_SECONDS,
            connection);
    log.other(NET).put("Warning: ").put(error);
    log.other(NET)
        .put(
            "Error: UEngine::BroadcastNetworkFailure: FailureType = ConnectionTimeout, ErrorString = ")
        .put(error)
        .put(", Driver = ")
        .put(driver(driverNumber()));
    log.other(NET).put("NetworkFailure: ConnectionTimeout, Error: '").put(error).put("'");
  }

  private String describe(Machine client, boolean loggedIn) {
    boolean server = machine.isServer();
    int object =
        (client.connection.number() - 1) * (server ? machine.world.clients().size() : 1)
            + (server ? client.index - 1 : 0);
    return String.format(
        Locale.ROOT,
        "[UNetConnection] RemoteAddr: %1$s, Name: IpConnection_%2$d, Driver: %3$s, IsServer: %4$s, PC: %5$s, Owner: %5$s, UniqueId: %6$s",
        server
            ? "10.0.0." + (client.index + 1) + ":" + (50_000 + object)
            : SERVER_ADDRESS + ":7777",
        object,
        driver(driverNumber()),
        server ? "YES" : "NO",
        loggedIn ? "PlayerController_" + object : "NULL",
        loggedIn ? "NULL:Player" + client.index : "INVALID");
  }

  @Override
  public void travelOrdered() {
    log.other("LogGameMode: ProcessServerTravel: ").put(path(mapNumber() + 1));
  }

  @Override
  public void switchingMap() {
    String next = path(mapNumber() + 1);
    log.other("LogEngine: Server switch level: ").put(next);
    log.other(NET).put("Browse: ").put(next);
    load("", next);
  }

  private void load(String host, String url) {
    log.other("LogLoad: LoadMap: ").put(host).put(url);
    log.other("LogWorld: BeginTearingDown for ").put(map);
    map = url.replaceFirst("\\?.*", "");
  }

  @Override
  public void worldBegan() {
    if (machine.isServer()) {
      listening(log, mapNumber());
    }
    log.other("LogWorld: Bringing World ")
        .put(level())
        .put(" up for play (max tick rate ")
        .put(machine.isServer() ? 30 : 0)
        .put(") at ")
        .put(log.dateTime());
    log.other("LogLoad: Took ")
        .fixed(GameMode.LOAD_SECONDS, 6)
        .put(" seconds to LoadMap(")
        .put(map)
        .put(")");
  }

  @Override
  public void crashed() {
    log.cutOff();
  }
}
