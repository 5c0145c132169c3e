package gastrace.parsers.aggregator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import gastrace.parsers.capture.CaptureDecoder;
import gastrace.parsers.event.Capability;
import gastrace.parsers.event.DecodeOptions;
import gastrace.parsers.event.Decoder;
import gastrace.parsers.event.StreamHeader;
import java.util.List;
import org.junit.jupiter.api.Test;

class WorldTest {
  private static final String SPEED =
      "{'attribute':'Speed','op':'MultiplyAdditive','magnitude':1.25}";

  /** Replays capture lines, written with single quotes, on one side, and gives the attribute. */
  private static AttributeState after(String side, String... lines) {
    World world = new World(Capability.of(StreamHeader.UNDECLARED), () -> 20);
    Decoder decoder =
        new CaptureDecoder(
            new DecodeOptions(
                "test", "test", "1", 1, null, null, DecodeOptions.FileContext.UNSORTED),
            event -> world.apply(event, 0));
    long number = 0;
    for (String line : lines) {
      byte[] json =
          ("{'side':'" + side + "','actor':'a','t':" + ++number + "," + line + "}")
              .replace('\'', '"')
              .getBytes(UTF_8);
      decoder.line(json, 0, json.length, number);
    }
    decoder.finish();
    assertThat(decoder.tally().malformedSamples()).isEmpty();
    return world.actor("a").attribute("Speed");
  }

  private static String value(String fields) {
    return "'ev':'attribute','attribute':'Speed'," + fields;
  }

  private static String effect(String fields) {
    return "'ev':'effect.applied','effect':'E','mods':[" + SPEED + "]," + fields;
  }

  private static final String BASE = value("'base':400,'current':400");

  @Test
  void stacksAndInhibitionChangeTheModifiers() {
    String buff = effect("'handle':1,'policy':'duration'");
    assertThat(after("server", BASE, buff).rebuilt()).isEqualTo(500);
    assertThat(after("server", BASE, buff, "'ev':'effect.changed','handle':1,'stacks':3").rebuilt())
        .isEqualTo(700);
    assertThat(
            after("server", BASE, buff, "'ev':'effect.changed','handle':1,'inhibited':true")
                .rebuilt())
        .isEqualTo(400);
    assertThat(
            after(
                    "server",
                    BASE,
                    effect("'handle':1,'policy':'duration','stacks':3,'scalesWithStacks':false"))
                .rebuilt())
        .isEqualTo(500);
  }

  @Test
  void anInstantEffectChangesTheServersBaseAndIsHeldOnAClient() {
    assertThat(after("server", BASE, effect("'policy':'instant'")).base()).isEqualTo(500);
    String predicted = effect("'handle':1,'policy':'instant','origin':'predicted','key':1");
    AttributeState held = after("client", BASE, predicted);
    assertThat(List.of(held.base(), held.rebuilt())).containsExactly(400f, 500f);
    assertThat(
            after(
                    "client",
                    BASE,
                    predicted,
                    value("'base':800,'current':1000,'cause':'replicated'"))
                .rebuilt())
        .isEqualTo(1000);
    assertThat(after("client", BASE, predicted, "'ev':'effect.removed','handle':1").rebuilt())
        .isEqualTo(400);
  }

  @Test
  void anObservedBaseReplacesTheDerivedOne() {
    assertThat(
            after("server", BASE, effect("'policy':'instant'"), value("'base':500,'current':500"))
                .base())
        .isEqualTo(500);
  }

  @Test
  void aPeriodicEffectsModifiersStayOutOfTheAggregator() {
    assertThat(after("server", BASE, effect("'handle':1,'policy':'duration','period':1")).rebuilt())
        .isEqualTo(400);
  }

  @Test
  void aPlainFloatsBaseIsReverseEvaluatedWithoutPredictedModifiers() {
    AttributeState state =
        after(
            "client",
            value("'current':400"),
            effect("'handle':1,'policy':'duration','origin':'replicated'"),
            effect("'handle':2,'policy':'duration','origin':'predicted','key':1"),
            value("'current':1000,'cause':'replicated'"));
    assertThat(List.of(state.base(), state.rebuilt())).containsExactly(800f, 1200f);
  }
}
