package gastrace.parsers.unreal;

import gastrace.parsers.input.ByteWords;

/** The lines of other categories that say what a process is and does. */
enum Landmark {
  NONE,
  VERSION,
  COMMAND_LINE,
  SETTING,
  VERBOSITY_RAISED,
  SERVING,
  JOINING,
  SESSION_START,
  SESSION_END,
  TRAVEL,
  DISCONNECT,
  PLAYER_LEFT,
  TIMEOUT,
  ENSURE;

  static Landmark of(LinePrefix line) {
    return switch (line.category()) {
      case INIT ->
          starts(line, "Engine Version: ")
              ? VERSION
              : has(line, "Command Line: ") ? COMMAND_LINE : NONE;
      case NET -> ofNet(line);
      case PLAY_LEVEL ->
          starts(line, "Creating play world package")
              ? SESSION_START
              : starts(line, "Shutting down PIE online") ? SESSION_END : NONE;
      case LOAD -> starts(line, "LoadMap: ") ? TRAVEL : NONE;
      case WORLD ->
          starts(line, "BeginTearingDown for ") || starts(line, "SeamlessTravel to: ")
              ? TRAVEL
              : NONE;
      case CONFIG -> starts(line, "Set CVar [[") ? SETTING : NONE;
      case HAL -> starts(line, "Log category ") ? VERBOSITY_RAISED : NONE;
      case OUTPUT_DEVICE -> starts(line, "Deep PredictionKey Chain") ? ENSURE : NONE;
      default -> NONE;
    };
  }

  private static Landmark ofNet(LinePrefix line) {
    if (starts(line, "Welcomed by server")
        || starts(line, "Game client on port")
        || starts(line, "UPendingNetGame::SendInitialJoin")) {
      return JOINING;
    } else if (starts(line, "Join succeeded: ") || starts(line, "Login request: ")) {
      return SERVING;
    } else if (starts(line, "UNetConnection::Close: ")) {
      return !has(line, "GameNetDriver")
          ? NONE
          : has(line, "IsServer: YES") ? PLAYER_LEFT : DISCONNECT;
    } else if (starts(line, "UNetConnection::Tick: Connection TIMED OUT")
        || starts(line, "UEngine::BroadcastNetworkFailure: FailureType = ConnectionTimeout")) {
      return has(line, "Beacon") ? NONE : TIMEOUT;
    } else if (starts(line, "NetworkFailure: ")) {
      return DISCONNECT;
    }
    // A client may listen too, for a beacon.
    return has(line, "listening on port") && !has(line, "Beacon") ? SERVING : NONE;
  }

  private static boolean starts(LinePrefix line, String text) {
    return isAt(line, line.messageStart(), text);
  }

  private static boolean has(LinePrefix line, String text) {
    byte[] bytes = line.message();
    for (int at = line.messageStart(); at <= line.messageEnd() - text.length(); at++) {
      if (bytes[at] == text.charAt(0) && isAt(line, at, text)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isAt(LinePrefix line, int at, String text) {
    return ByteWords.startsWith(line.message(), at, line.messageEnd(), text);
  }
}
