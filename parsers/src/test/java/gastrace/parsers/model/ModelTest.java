package gastrace.parsers.model;

import static org.assertj.core.api.Assertions.assertThat;

import gastrace.parsers.event.Fact;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ModelTest {
  private static final Topic<String> TAGS = Topic.from(TagTracker.class, TagTracker::new);

  private static final class TagTracker {
    TagTracker(Model model) {
      Outlet<String> out = model.outlet(TAGS);
      model.on(Fact.Tag.class, (step, tag) -> out.publish(tag.tag()));
    }
  }

  private final Played played =
      Played.capture("S 1.5 tag tag=Later count=1\nC 1 tag tag=Earlier count=1");

  @Test
  void recordsComeInMatchOrder() {
    assertThat(played.records(TAGS)).containsExactly("Earlier", "Later");
  }

  @Test
  void twoSubscribersShareOneTracker() {
    List<String> heard = new ArrayList<>();
    played.replay(
        model -> {
          model.on(TAGS, heard::add);
          model.on(TAGS, heard::add);
        });
    assertThat(heard).containsExactly("Earlier", "Earlier", "Later", "Later");
  }
}
