package gastrace.parsers.model;

import static org.assertj.core.api.Assertions.assertThat;

import gastrace.parsers.event.Capability;
import gastrace.parsers.event.Fact;
import gastrace.parsers.ledger.StreamFilter;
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
  void aListenerGetsOnlyTheStreamsThatItsFilterAdmits() {
    List<String> heard = new ArrayList<>();
    played.replay(
        model -> {
          model.on(
              Fact.Tag.class,
              StreamFilter.SERVER.showing(Capability.TARGETS),
              (step, tag) -> heard.add("server " + tag.tag()));
          model.on(
              Fact.Tag.class,
              StreamFilter.CLIENTS,
              (step, tag) -> heard.add("client " + tag.tag()));
          model.on(
              Fact.Tag.class,
              StreamFilter.ALL.showing(Capability.WARNINGS),
              (step, tag) -> heard.add("log"));
          model.on(
              Fact.Tag.class,
              StreamFilter.ALL.lacking(Capability.TARGETS),
              (step, tag) -> heard.add("log"));
        });
    assertThat(heard).containsExactly("client Earlier", "server Later");
  }

  @Test
  void anActorIsFoundAndOwnedAsItsLatestDeclarationSays() {
    List<String> seen = new ArrayList<>();
    Played.capture(
"""
C 1 actor actor=early owner=nobody; tag actor=early tag=T count=1
C 2 actor actor=late was=early owner=client; tag actor=late tag=T count=2
C 3 actor actor=late owner=nobody; tag actor=late tag=T count=3; tag actor=early tag=T count=4
C 4 actor.gone actor=late; tag actor=late tag=T count=5
""")
        .replay(
            model ->
                model.on(
                    Fact.Tag.class,
                    (step, tag) ->
                        seen.add(
                            step.actor().id()
                                + " "
                                + step.stream().owns(step.actor())
                                + " "
                                + step.tag().changes().size())));
    assertThat(seen)
        .containsExactly(
            "early false 1", "late true 2", "late false 3", "early false 1", "late false 1");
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
