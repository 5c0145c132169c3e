package gastrace.parsers.capture;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import gastrace.parsers.event.DecodeOptions;
import gastrace.parsers.event.Decoder;
import gastrace.parsers.event.Tally;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import org.junit.jupiter.api.Test;

class CaptureDecoderTest {
  private static final String HEADER =
      "'ev':'header','side':'client','map':'Arena','records':['warnings']";

  private record Converted(List<String> lines, Tally tally) {}

  /** Reads one client frame, written with single quotes, and writes it again. */
  private static Converted convert(String... events) throws IOException {
    StringWriter text = new StringWriter();
    Decoder decoder;
    try (CaptureWriter writer = new CaptureWriter(text)) {
      decoder =
          new CaptureDecoder(
              new DecodeOptions(
                  "test", "test", "1", 1, null, null, DecodeOptions.FileContext.UNSORTED),
              writer);
      for (int i = -1; i < events.length; i++) {
        String fields = i < 0 ? HEADER : "'t':1,'actor':'a'," + events[i];
        byte[] json = ("{" + fields + "}").replace('\'', '"').getBytes(UTF_8);
        decoder.line(json, 0, json.length, i + 2);
      }
      decoder.finish();
    }
    assertThat(decoder.tally().malformedSamples()).isEmpty();
    return new Converted(text.toString().replace('"', '\'').lines().toList(), decoder.tally());
  }

  @Test
  void optionalFieldsSurviveConversion() throws IOException {
    List<String> lines =
        convert(
                "'ev':'actor','owner':null",
                "'ev':'actor','name':'Hero'",
                "'ev':'attribute','attribute':'Heat','current':1,'replicates':false",
                "'ev':'effect.blocked','effect':'GE_Luck','reason':'chance','inferred':['reason']",
                "'ev':'cue.played','cue':'C','event':'Executed','origin':'predicted','key':4")
            .lines();
    assertThat(lines.get(0)).contains("'map':'Arena'", "'records':['warnings']");
    assertThat(lines.get(1)).contains("'owner':null");
    assertThat(lines.get(2)).doesNotContain("owner");
    assertThat(lines.get(3)).contains("'replicates':false");
    assertThat(lines.get(4)).contains("'reason':'chance'", "'inferred':['reason']");
    assertThat(lines.get(5)).contains("'origin':'predicted'", "'key':4");
  }

  @Test
  void theKeyOfAnEffectBeatsOneDeducedForItsCue() throws IOException {
    assertThat(
            convert(
                    "'ev':'cue.played','cue':'C','event':'OnActive','key':0,'inferred':['key']",
                    "'ev':'effect.applied','effect':'E','origin':'predicted','policy':'duration',"
                        + "'handle':1,'key':3,'cues':['C']")
                .lines()
                .get(1))
        .contains("'key':3", "'origin':'predicted'");
  }

  @Test
  void aCopiedWarningGetsItsNameAndKeyFromItsText() throws IOException {
    Converted converted =
        convert(
            "'ev':'engine.warning','text':'No key based off PredictionKey 7 was communicated to the"
                + " server during ScopedPredictionWindow. The PredictionKey has bound callbacks that"
                + " can never be called (leak).'",
            "'ev':'engine.warning','text':'The flux capacitor is flat'");
    assertThat(converted.lines().get(1)).contains("'name':'unsent-key'", "'key':7");
    assertThat(converted.lines().get(2)).contains("'name':'The flux capacitor is flat'");
    assertThat(converted.lines().get(3)).contains("'ev':'end'");
  }
}
