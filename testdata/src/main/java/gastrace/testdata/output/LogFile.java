package gastrace.testdata.output;

import gastrace.testdata.engine.Machine;
import gastrace.testdata.engine.World;
import gastrace.testdata.scenario.Extra;
import gastrace.testdata.scenario.Scenario;
import java.nio.charset.StandardCharsets;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Locale;

/**
 * One process's log: its framing, its clock, and the lines that have nothing to do with abilities.
 */
public final class LogFile {
  private static final String BYTE_ORDER_MARK = "\u00ef\u00bb\u00bf";

  /** Just before midnight, so that most matches cross a date. */
  private static final LocalDateTime START = LocalDateTime.of(2026, 3, 14, 23, 59, 20);

  private static final DateTimeFormatter STAMP =
      DateTimeFormatter.ofPattern("yyyy.MM.dd-HH.mm.ss:SSS", Locale.ROOT);
  private static final DateTimeFormatter OPENED =
      DateTimeFormatter.ofPattern("MM/dd/yy HH:mm:ss", Locale.ROOT);
  private static final String SWITCHES =
      "-LogCmds=\"LogAbilitySystem VeryVerbose, VLogAbilitySystem VeryVerbose, LogGameplayEffects VeryVerbose,"
          + " LogPredictionKey VeryVerbose, LogGameplayCues VeryVerbose\""
          + " -ExecCmds=\"AbilitySystem.DisplayGameplayCues 1, AbilitySystem.ServerRPCBatching.Log 1\"";

  final Chatter chatter;
  private final TextFile file;
  private final Machine machine;
  private final boolean editor;
  private final Noise noise;
  private byte[] prefix = {};
  private int prefixTick = -1;
  private int nextHeartbeatTick;
  private boolean open = true;
  private boolean lineOpen;
  private boolean ensured;

  /** An editor's log belongs to the server's machine, and takes the lines of the clients too. */
  public LogFile(TextFile file, Machine machine, boolean editor, Scenario scenario) {
    this.file = file;
    this.machine = machine;
    this.editor = editor;
    noise = new Noise(machine.index, scenario.filler());
    chatter = new Chatter(this, scenario.engine(), scenario.has(Extra.CHATTER));
    file.put(BYTE_ORDER_MARK).put("Log file open, ").put(OPENED.format(now())).put("\r\n");
    file.put("LogInit: Build Configuration: Development\r\n");
    file.put("LogInit: Engine Version: ").put(machine.world.version.banner()).put("\r\n");
    file.put("LogInit: Command Line: ").put(SWITCHES).put("\r\n");
    chatter.startUp(editor);
    if (editor) {
      other("LogPlayLevel: Creating play world package: /Game/Maps/UEDPIE_0_Arena");
    }
    if (machine.isServer()) {
      NetLog.listening(this, 1);
    }
    for (Machine client : machine.world.gameMode.connected()) {
      if (editor || client == machine) {
        NetLog.welcomed(this, 1);
      }
      if (machine.isServer()) {
        NetLog.joined(this, client);
      }
    }
  }

  /** Begins a line of the ability system. It ends when the next one begins. */
  TextFile line(String start) {
    noise.countAbilityLine();
    return other(start);
  }

  TextFile other(String start) {
    if (prefixTick != machine.world.tick()) {
      prefixTick = machine.world.tick();
      String frame = Integer.toString((editor ? machine.unfrozenTicks() : machine.frame()) % 1000);
      prefix =
          ("[" + STAMP.format(now()) + "][" + " ".repeat(3 - frame.length()) + frame + "]")
              .getBytes(StandardCharsets.US_ASCII);
    }
    file.put(lineOpen ? "\r\n" : "");
    lineOpen = true;
    return file.put(prefix).put(start);
  }

  /** A failed ensure is reported once in the life of a process. */
  void ensure(String condition, String message) {
    if (!ensured) {
      ensured = true;
      other("LogOutputDevice: Error: Ensure condition failed: ").put(condition);
      other("LogOutputDevice: Error: ").put(message);
    }
  }

  void frameEnded() {
    chatter.frameEnded();
    noise.catchUp(this);
    if (machine.world.tick() >= nextHeartbeatTick) {
      nextHeartbeatTick =
          (machine.world.tick() / World.TICKS_PER_SECOND + 1) * World.TICKS_PER_SECOND;
      noise.write(this);
    }
  }

  void finish() {
    if (open) {
      open = false;
      chatter.worldEnded();
      other(
          editor
              ? "LogPlayLevel: Display: Shutting down PIE online subsystems"
              : "LogExit: Exiting.");
      other("Log file closed, ").put(OPENED.format(now())).put("\r\n");
    }
  }

  void cutOff() {
    file.put("\r\n").end();
  }

  /** The wall clock, as some messages spell it. */
  String dateTime() {
    return STAMP.format(now()).replaceFirst(":.*", "");
  }

  private LocalDateTime now() {
    return START.plus(Math.round((machine.skew + machine.elapsed()) * 1000), ChronoUnit.MILLIS);
  }
}
