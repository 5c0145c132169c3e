package gastrace.parsers.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import gastrace.parsers.event.DecodeOptions;
import gastrace.parsers.event.Decoder;
import gastrace.parsers.event.Event;
import gastrace.parsers.event.Fact;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The decoders remember how a line's text was read. Only that may carry over to the next line. */
class RecurringLinesTest {
  private static final String TAG = "'ev':'tag','actor':'recurring','tag':'State.Dead','count':1";

  private static List<Event> decode(String name, boolean capture, String... lines) {
    List<Event> events = new ArrayList<>();
    Decoder decoder =
        Lane.decoder(
            new DecodeOptions(name, name, "1", 1, null, null, DecodeOptions.FileContext.UNSORTED),
            capture,
            events::add);
    for (int i = 0; i < lines.length; i++) {
      byte[] line = lines[i].replace('\'', '"').getBytes(UTF_8);
      decoder.line(line, 0, line.length, i + 1);
    }
    decoder.finish();
    events.removeIf(
        event ->
            event.fact() instanceof Fact.Header
                || event.fact() instanceof Fact.End
                || event.fact() instanceof Fact.Tick);
    return events;
  }

  private static String header(String side) {
    return "{'ev':'header','side':'" + side + "'}";
  }

  @Test
  void aCaptureLineKeepsItsOwnStreamLineTimeAndFrame() {
    List<Event> events = decode("one", true, header("client"), "{'t':1.5,'frame':9," + TAG + "}");
    events.addAll(
        decode(
            "two",
            true,
            header("server"),
            "",
            "{'t':1.5,'frame':90," + TAG + "}",
            "{'t':1.75,'frame':91," + TAG + "}"));
    assertThat(events)
        .extracting(event -> event.stream().name(), Event::line, Event::t, Event::frame)
        .containsExactly(
            tuple("one", 2L, 1.5, 9L), tuple("two", 3L, 1.5, 90L), tuple("two", 4L, 1.75, 91L));
    assertThat(events)
        .extracting(Event::actor, Event::fact)
        .containsOnly(tuple("recurring", new Fact.Tag("State.Dead", 1)));
  }

  @Test
  void aFrameThatOnlyBeginsLikeTheLastIsAnother() {
    assertThat(
            decode(
                "one",
                true,
                header("server"),
                "{'t':1,'frame':9," + TAG + "}",
                "{'t':1,'frame':95," + TAG + "}"))
        .extracting(Event::frame)
        .containsExactly(9L, 95L);
  }

  @Test
  void aTimeThatALineStatesAgainWinsEachTime() {
    assertThat(
            decode(
                "one",
                true,
                header("server"),
                "{'t':1,'frame':1," + TAG + ",'t':5}",
                "{'t':2,'frame':2," + TAG + ",'t':5}"))
        .extracting(Event::t)
        .containsExactly(5.0, 5.0);
  }

  @Test
  void aKeyThatWasInferredForALogLineIsNotGivenToItsRepeat() {
    String cue = "LogAbilitySystem: Display: [BP_Hero_C_0] GameplayCue.Recurring - Executed";
    String first = "[2025.03.04-09.08.07:000][  1]";
    List<Event> events =
        decode(
            "client",
            false,
            first
                + "LogPredictionKey: Verbose: Sent key [7/0] with ServerTryActivateAbility to confirm BaseKey 0",
            first + cue,
            "[2025.03.04-09.08.07:250][ 16]" + cue);
    assertThat(events)
        .filteredOn(event -> event.fact() instanceof Fact.CuePlayed)
        .extracting(Event::line, Event::t, Event::key)
        .containsExactly(tuple(2L, 0.0, 7), tuple(3L, 0.25, Event.UNKNOWN));
  }
}
