package gastrace.testdata.scenario;

import java.util.EnumSet;
import java.util.Set;

/** Something of a real game that a plain match leaves out. Some faults need one. */
public enum Extra {
  /** Logs get the start-up lines and harmless lines that the switches turn on. Play is the same. */
  CHATTER,
  /** Abilities whose sync point or target data can reach the server before its task starts. */
  EARLY_SIGNALS,
  /** A client runs no frame for 1 to 10 s. */
  CLIENT_HITCHES,
  /** The server runs no frame for 1 to 10 s. */
  SERVER_HITCHES,
  /** A connection holds its packets for 1 to 6 s, in one direction or both. */
  LAG_SPIKES,
  /** Clients quit, crash or lose their connection. Those that still run come back. */
  DISCONNECTS,
  /** The odd-numbered clients start when the match is under way. */
  LATE_JOINS,
  /** The server changes its map, and the clients connect anew. */
  TRAVEL,
  /** Other players' pawns stop being relevant to a client, and return. */
  RELEVANCY,
  /** Health, Mana and Stamina change five times a second. */
  REGENERATION,
  /** Minions that the server destroys with the hit that a client has predicted on them. */
  DESTROYED_TARGETS,
  /** The server applies effects inside a client's window without passing its key. */
  UNKEYED_EFFECTS;

  /** All that makes a match less smooth than a test on one desk. */
  public static Set<Extra> messy() {
    return EnumSet.range(CLIENT_HITCHES, UNKEYED_EFFECTS);
  }

  public boolean needsSeparateProcesses() {
    return this == DISCONNECTS || this == LATE_JOINS || this == TRAVEL;
  }
}
