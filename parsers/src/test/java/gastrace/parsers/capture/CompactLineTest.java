package gastrace.parsers.capture;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class CompactLineTest {
  private static final List<String> LINES =
      List.of(
          "{'t':1666.7782,'frame':100008,'ev':'key.opened','actor':'net:10','key':10946,'parent':10945,'root':7}",
          "{'t':0.1,'ev':'attribute','actor':'火','attribute':'Health','base':-48.25,'current':0.30000001,'cause':'local','inferred':['cause','key']}",
          "{'ev':'effect.applied','effect':'GE','source':'s','key':0,'serverKey':true,'origin':'authority','policy':'duration','handle':12,'duration':1.5,"
              + "'executions':['X'],'tags':['A.B'],'cues':['C']}",
          "{'ev':'ability.ended','stream':'s','ability':'GA','spec':49,'client':'c','cancelled':false,'targets':['a'],'rpc':'r'}",
          "{'ev':'cue.sent','cue':'C','event':'Executed','via':'list','tag':'T','count':2}",
          "{'ev':'effect.changed','stacks':2,'inhibited':true,'targets':[],'executions':true,'reason':['a','b'],'mods':[{'attribute':'A','op':'AddBase','magnitude':-1.5,'channel':1},{'op':'Override','magnitude':2,'handle':3,'predicted':true,'qualifies':false}]}",
          "{'ev':'cue.played','params':{'location':[123.50,40,-9.0,0.0001,12345678.5],'none':[],'who':'火','n':7},'cvars':{}}",
          "{'ev':'actor','name':'n','owner':'o','mode':'m','avatar':'a','was':'w','text':'x','gap':'g','check':'c','montage':'m','period':1,'previous':2,'ownedTags':'T','scalesWithStacks':false}",
          "{'ev':'header','format':'f','version':2,'side':'client','player':'p','session':2,'listen':true,'engine':'5.5','cvars':{'a':1},'records':['keys'],'start':'s','logProcess':'l'}");

  private final CompactLine compact = new CompactLine();

  private boolean agreesWithJackson(byte[] line) throws IOException {
    CaptureObject fast = compact.read(line, 0, line.length);
    if (fast != null) {
      byte[] valid = new String(line, UTF_8).getBytes(UTF_8);
      assertThat(fast)
          .as(new String(line, UTF_8))
          .usingRecursiveComparison()
          .withEqualsForType(Double::equals, Double.class)
          .isEqualTo(JacksonLine.read(valid, 0, valid.length));
    }
    return fast != null;
  }

  @Test
  void readsUsualLinesAsJacksonDoes() throws IOException {
    for (String line : LINES) {
      assertThat(agreesWithJackson(line.replace('\'', '"').getBytes(UTF_8))).as(line).isTrue();
    }
  }

  @Test
  void aChangedLineIsReadAlikeOrLeftToJackson() throws IOException {
    Random random = new Random(1);
    byte[] alphabet = "0019.-e\"\\,:{}[] \ttx".getBytes(UTF_8);
    int read = 0;
    for (int round = 0; round < 9000; round++) {
      byte[] line = LINES.get(round % LINES.size()).replace('\'', '"').getBytes(UTF_8);
      line[random.nextInt(line.length)] = alphabet[random.nextInt(alphabet.length)];
      read +=
          agreesWithJackson(
                  round % 7 == 0 ? Arrays.copyOf(line, random.nextInt(line.length)) : line)
              ? 1
              : 0;
    }
    assertThat(read).isBetween(300, 8700);
  }
}
