package gastrace.parsers.unreal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.FieldSource;

class LinePrefixTest {
  private static final String DATED = "[2025.03.04-09.08.07:006][ 42]";
  private static final double DATED_TIME =
      Instant.parse("2025-03-04T09:08:07.006Z").toEpochMilli() / 1000.0;
  private static final String MESSAGE = "  英雄: Activated [GA_Dash] ";
  private static final String LABELLED = "LogAbilitySystem: Verbose: " + MESSAGE;

  /** In each, $ stands for the engine's line. */
  static final List<String> WRAPPERS =
      List.of(
          "$",
          "    $",
          "11-09 12:05:50.100  7735  7790 D UE      : $",
          "11-09 12:05:50.100 D/UE4     ( 7735): $",
          "D/UE      ( 7735): $",
          "D/UE: $",
          "2026-11-09 12:05:50.100  7735-7790  UE      com.example.game     D  $",
          "2026-11-09 12:05:50.100 7735-7790/com.example.game D/UE: $",
          "Server: $",
          "2026-01-02T03:04:05.1234567Z $",
          "2026-01-02T03:04:05.1234567Z ##[warning]$",
          "build\tRun tests\t2026-01-02T03:04:05.1234567Z $",
          "[03:04:05] :\t [Step 1/2] $",
          "[03:04:05]W:\t\t [Run tests] $",
          "[2026-01-02T03:04:05.123Z] $",
          "03:04:05  $",
          "[00:00:12] $",
          "game-server-1  | 2026-01-02T03:04:05.123456789Z $",
          "2026-01-02T03:04:05.123456789+01:00 stdout F $",
          "{\"log\":\"$\\r\\n\",\"stream\":\"stdout\",\"time\":\"2026-01-02T03:04:05Z\"}",
          "\033[33m$\033[0m",
          "\033[36mgame_1  |\033[0m \033[1;31m$\033[m\033[K",
          "2026-01-02T03:04:05Z   Client: 11-09 12:05:50.100  7735  7790 D UE      : \033[31m$");

  private final LinePrefix prefix = new LinePrefix();

  @ParameterizedTest
  @EnumSource(
      value = Category.class,
      names = {"OTHER", "NONE"},
      mode = EnumSource.Mode.EXCLUDE)
  void aCategoryThatMattersIsNeverSkimmed(Category category) {
    assertThat(skims(DATED + category.logName() + ": Verbose: text")).isFalse();
  }

  @Test
  void skimmingReadsTheTimeOfAStockLineOnly() {
    assertThat(skims(DATED + "LogAudio: Verbose: text")).isTrue();
    assertThat(List.of(prefix.time(), prefix.frame(), prefix.category()))
        .containsExactly(DATED_TIME, 42, Category.OTHER);
    assertThat(skims(DATED + "Log\033[0mPredictionKey: text")).isFalse();
    assertThat(skims(DATED + "Log file open, 03/04/25")).isFalse();
    assertThat(skims(DATED + "[Client 1] LogAbilitySystem: text")).isFalse();
    assertThat(skims("a wrapper thirty bytes long | LogAudio: text")).isFalse();
  }

  @Test
  void aTimeThatComesAgainAfterAnotherKindOfPrefixIsReadAlike() {
    skims(DATED + "LogAudio: Verbose: text");
    parse("[12.50][  7]LogAudio: text");
    skims(DATED + "LogAudio: Verbose: text");
    assertThat(List.of(prefix.time(), prefix.frame(), prefix.stamp()))
        .containsExactly(DATED_TIME, 42, DATED_TIME);
  }

  private boolean skims(String line) {
    byte[] bytes = line.getBytes(UTF_8);
    int label = prefix.skim(bytes, 0, bytes.length);
    return label >= 0 && OtherCategory.isAt(bytes, label, bytes.length);
  }

  /** Parses from the middle of a buffer, between bytes that would mislead. */
  private LinePrefix parse(String line) {
    byte[] bytes = ("[[" + line + ": ]m").getBytes(UTF_8);
    prefix.parse(bytes, 2, bytes.length - 4);
    return prefix;
  }

  private static String labels(LinePrefix parsed) {
    return parsed.category() + "/" + parsed.verbosity() + "/" + parsed.messageText();
  }

  private void assertLabelled(String line) {
    assertThat(labels(parse(line))).as(line).isEqualTo("ABILITY_SYSTEM/VERBOSE/" + MESSAGE);
  }

  @ParameterizedTest
  @CsvSource({
    "'[2025.03.04-09.08.07:006][ 42]', 1741079287.006, true, 42",
    "'[2024.02.29-23.59.59:999][999]', 1709251199.999, true, 999",
    "'[2025.03.04-09.08.07:006]', 1741079287.006, true, -1",
    "'[2025.03.04-09.08.07:006 -0500][  4][Bid:1]', 1741079287.006, true, 4",
    "'[2025.03.04-09.08.07:006][  4][Game Thread] [7] ', 1741079287.006, true, 4",
    "'[0012.34][  0]', 12.34, false, 0",
    "'[123456.70][  1]', 123456.7, false, 1",
    "'[09:08:07:12][ 42]', 32887.5, true, 42",
    "'[09:08:07;15][ 42]', 32887.5, true, 42",
    "'[+00:00:07:12][ 42]', 7.5, true, 42",
    "'[- 00:00:07:12][ 42]', -7.5, true, 42"
  })
  void readsEveryTimePrefix(String text, double time, boolean wallClock, int frame) {
    assertLabelled(text + LABELLED);
    assertThat(prefix.time()).isCloseTo(time, within(1e-6));
    assertThat(prefix.wallClock()).isEqualTo(wallClock);
    assertThat(prefix.frame()).isEqualTo(frame);
  }

  @Test
  void keepsTimeRisingAcrossMidnightAndANewFrameRate() {
    List<Double> times = new ArrayList<>();
    for (String code : List.of("23:59:59:23", "23:59:59:24", "23:59:59:25", "00:00:00:00")) {
      times.add(parse("[" + code + "][  1]x").time());
    }
    assertThat(times).isSorted().endsWith(86_400.0);
    parse("Log file open, 03/04/25 09:08:07");
    assertThat(parse("[00:00:01:00][  1]x").time()).isEqualTo(1);

    double before = parse("[2025.12.31-23.59.59:900][  1]x").time();
    assertThat(parse("[2026.01.01-00.00.00:100][  2]x").time() - before)
        .isCloseTo(0.2, within(1e-6));
  }

  @ParameterizedTest
  @FieldSource("WRAPPERS")
  void unwrapsALineAndKeepsOnlyTheEnginesTime(String wrapper) {
    assertLabelled(wrapper.replace("$", DATED + LABELLED));
    assertThat(prefix.time()).isEqualTo(DATED_TIME);
    assertLabelled(wrapper.replace("$", "[0012.34][ 42]" + LABELLED));
    assertThat(prefix.time()).isEqualTo(12.34);
    assertLabelled(wrapper.replace("$", LABELLED));
    assertThat(prefix.hasTime()).isFalse();
    assertThat(prefix.frame()).isEqualTo(-1);
    assertThat(parse(wrapper.replace("$", "Log file open, 03/04/25")).opensLog()).isTrue();
  }

  @ParameterizedTest
  @FieldSource("WRAPPERS")
  void doesNotTakeAQuotedLineForItsOwn(String wrapper) {
    for (String quoting : List.of(DATED + "LogTemp: ", "LogTemp: ")) {
      assertThat(labels(parse(wrapper.replace("$", quoting + DATED + LABELLED))))
          .isEqualTo("OTHER/LOG/" + DATED + LABELLED);
    }
  }

  @Test
  void findsADatedLineBehindAnUnknownWrapper() {
    assertLabelled("Mar  4 09:08:07 host game[12]: " + DATED + LABELLED);
    assertThat(parse("Mar  4 host: LogTemp: " + DATED + LABELLED).category())
        .isEqualTo(Category.NONE);
  }

  @Test
  void readsBothShapesOfJson() {
    for (String json :
        List.of(
            "{\"time\":\"2025-03-04T09:08:07.006Z\",\"level\":\"Debug\",\"properties\":"
                + "{\"_channel\":{\"$text\":\"x\"},\"message\":\"no\"},\"message\":\""
                + LABELLED.replace("英", "\\u82f1")
                + "\"}",
            "{\"Time\":\"2025.03.04-09.08.07:006\",\"Category\":\"LogAbilitySystem\","
                + "\"Verbosity\":\"Verbose\",\"Message\":\""
                + MESSAGE
                + "\"}")) {
      for (String wrapper : List.of("", "2026-01-02T03:04:05Z ")) {
        assertLabelled(wrapper + json);
        assertThat(prefix.time()).isCloseTo(DATED_TIME, within(1e-6));
        assertThat(prefix.wallClock()).isTrue();
        assertThat(prefix.frame()).isEqualTo(-1);
      }
    }
  }

  @ParameterizedTest
  @EnumSource(
      mode = EnumSource.Mode.EXCLUDE,
      names = {"OTHER", "NONE"})
  void knowsACategoryByItsWholeName(Category category) {
    assertThat(parse(DATED + category.logName() + ": x").category()).isEqualTo(category);
    assertThat(parse(DATED + category.logName() + "2: x").category()).isEqualTo(Category.OTHER);
  }

  @ParameterizedTest
  @CsvSource({
    "'LogNet: Fatal: x', 'NET/FATAL/x'",
    "'LogNet: Error: Warning: x', 'NET/ERROR/Warning: x'",
    "'LogNet: Display: x', 'NET/DISPLAY/x'",
    "'LogNet: VeryVerbose: x', 'NET/VERY_VERBOSE/x'",
    "'LogNet: Log: x', 'NET/LOG/Log: x'",
    "'LogNet: Browse: x', 'NET/LOG/Browse: x'",
    "'LogNet:', 'NET/LOG/'",
    "'Cmd: stat net', 'OTHER/LOG/stat net'",
    "'Warning: x', 'NONE/WARNING/x'",
    "'[Hero] ran: far', 'NONE/LOG/[Hero] ran: far'",
    "'  the rest of a message ', 'NONE/LOG/  the rest of a message '",
    "'LogAbilitySys', 'NONE/LOG/LogAbilitySys'",
    "'{\"ev\":\"mark\",\"log\":\"x\"}', 'NONE/LOG/{\"ev\":\"mark\",\"log\":\"x\"}'",
    "'', 'NONE/LOG/'"
  })
  void splitsLabelsFromTheMessage(String line, String expected) {
    assertThat(labels(parse(DATED + line))).isEqualTo(expected);
    assertThat(labels(parse(line))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "'Server: LogNet: x', Server",
    "'[03:04:05] Client: [0012.34][ 42]x', Client",
    "'Editor: LogNet: x', Editor",
    "'Role: Client (Win64 Development)', Client",
    "'Role: EditorServer', Server",
    "'Role: EditorGame', Client",
    "'Role: ROLE_Authority',",
    "'Server: 12 players',",
    "'LogNet: Server: x',"
  })
  void readsGauntletsRole(String line, String role) {
    assertThat(parse(line).role()).isEqualTo(role);
    assertThat(parse(DATED + LABELLED).role()).isNull();
  }

  @Test
  void doesNotTakeAnImpossibleDateOrAQuotedOpening() {
    assertThat(parse("[2025.02.30-09.08.07:006][ 42]x").hasTime()).isFalse();
    assertThat(parse("LogTemp: Log file open, 03/04/25").opensLog()).isFalse();
  }

  @Property(seed = "5", tries = 5000)
  void aDamagedLineParsesTheSameWhateverSurroundsIt(@ForAll long seed) {
    Random random = new Random(seed);
    List<String> starts =
        List.of(DATED, "", "[0012.34][ 42]", "[09:08:07;15][ 42]", "{\"level\":[],\"message\":\"");
    byte[] valid =
        WRAPPERS
            .get(random.nextInt(WRAPPERS.size()))
            .replace("$", starts.get(random.nextInt(starts.size())) + LABELLED + "\"}")
            .getBytes(UTF_8);
    for (int edits = random.nextInt(4); edits > 0; edits--) {
      valid[random.nextInt(valid.length)] =
          random.nextBoolean() ? (byte) random.nextInt() : valid[random.nextInt(valid.length)];
    }
    int length = random.nextInt(valid.length + 1);
    byte[] before = valid.clone();
    LinePrefix inBuffer = new LinePrefix();
    inBuffer.parse(valid, 0, length);
    LinePrefix alone = new LinePrefix();
    alone.parse(Arrays.copyOf(valid, length), 0, length);
    assertThat(labels(inBuffer) + inBuffer.time()).isEqualTo(labels(alone) + alone.time());
    assertThat(valid).isEqualTo(before);
  }
}
