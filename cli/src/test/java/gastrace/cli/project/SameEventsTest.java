package gastrace.cli.project;

import static org.assertj.core.api.Assertions.assertThat;

import gastrace.cli.history.Entry;
import gastrace.cli.history.EventKind;
import gastrace.cli.history.EventView;
import gastrace.cli.history.Field;
import gastrace.cli.history.History;
import gastrace.cli.history.LiveEvents;
import gastrace.cli.query.answer.EventList;
import gastrace.cli.query.table.Row;
import gastrace.parsers.input.Sources;
import gastrace.parsers.load.Overrides;
import gastrace.parsers.load.Trace;
import gastrace.parsers.model.Model;
import gastrace.rules.engine.Analysis;
import gastrace.rules.engine.Observer;
import gastrace.rules.engine.Settings;
import gastrace.testdata.Simulation;
import gastrace.testdata.scenario.Extra;
import gastrace.testdata.scenario.Fault;
import gastrace.testdata.scenario.Form;
import gastrace.testdata.scenario.Scenario;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A query pasted into a rule must select the same events. */
class SameEventsTest {
  private static final List<String> QUERIES =
      List.of(
          "events ev=attribute attribute=Stamina current<99 --sort current",
          "ability=GA_D* client=client-2 time>3",
          "ev=effect.removed ability!= side=server",
          "route~? cue=GameplayCue.*",
          "stream=client-1 key>4 key<=9 ev!=key.*");

  @TempDir Path folder;

  private Path generated(Form form) throws IOException {
    Path match = folder.resolve("match");
    Scenario scenario =
        Scenario.of(7).withSeconds(15).withFaults(Fault.all()).withFaultsPerMinute(30);
    Simulation.run(
        form == Form.EDITOR_LOG ? scenario : scenario.withExtras(Extra.messy()), form, match);
    return match;
  }

  @ParameterizedTest
  @EnumSource(names = {"CAPTURE", "RECORDER", "LOGS", "EDITOR_LOG"})
  void everyCellOfAPassingEventIsThatOfTheKeptOne(Form form) throws IOException {
    List<String> passing = new ArrayList<>();
    History history = new History(List.of());
    Observer observer =
        new Observer() {
          @Override
          public void onMatch(Model model) {
            history.record(model);
            LiveEvents.subscribe(
                model, EnumSet.allOf(EventKind.class), true, event -> passing.add(cells(event)));
          }
        };
    try (Sources sources =
            Sources.resolve(List.of(generated(form).toString()), InputStream.nullInputStream());
        Trace trace = new Trace(sources.list(), Overrides.NONE)) {
      trace.read(lanes -> new Analysis(List.of(), Settings.DEFAULT, observer).run(lanes));
    }
    assertThat(passing).hasSize(history.events().size()).hasSizeGreaterThan(300);
    List<String> differing = new ArrayList<>();
    for (int i = 0; i < passing.size(); i++) {
      Entry kept = history.events().get(i);
      if (!passing.get(i).equals(cells(kept))) {
        differing.add("\n" + passing.get(i) + "\n" + cells(kept));
      }
      assertKindKnowsItsFields(kept);
    }
    assertThat(differing.stream().limit(10)).isEmpty();
  }

  private static String cells(EventView event) {
    Row row = EventList.row(event);
    List<String> names = EventList.COLUMNS.names();
    return IntStream.range(0, names.size())
        .filter(i -> row.get(i) != null)
        .mapToObj(i -> names.get(i) + "=" + row.text(i))
        .collect(Collectors.joining(" "));
  }

  private static void assertKindKnowsItsFields(Entry event) {
    EventKind kind =
        Stream.of(EventKind.values())
            .filter(each -> event.is(each.label()))
            .findFirst()
            .orElseThrow();
    assertThat(kind.occursOn(event.trace().side())).as("side of %s", kind).isTrue();
    for (Field field : Field.ALL) {
      if (event.get(field) != null && !kind.has(field.label())) {
        assertThat(EventKind.values())
            .as("%s of %s", field, kind)
            .noneMatch(other -> other.has(field.label()));
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"CAPTURE", "LOGS"})
  void aPastedQueryFindsItsOwnRows(Form form) throws IOException {
    Path match = generated(form);
    Path config =
        Files.writeString(
            folder.resolve("config.json"),
            IntStream.range(0, QUERIES.size())
                .mapToObj(i -> "{\"name\":\"q" + i + "\",\"never\":\"" + QUERIES.get(i) + "\"}")
                .collect(Collectors.joining(",", "{\"rules\":[", "]}")));
    String found = Ran.of("check", match, "--config", config, "--format", "jsonl").out();
    for (int i = 0; i < QUERIES.size(); i++) {
      String query = "events " + QUERIES.get(i).replace("events ", "") + " --columns stream,line";
      List<String> rows =
          Ran.of("query", match, "--format", "csv", "-c", query).out().lines().skip(1).toList();
      String rule = "\"project:q" + i + '"';
      Pattern first =
          Pattern.compile(".*\"evidence\":\\[\\{\"stream\":\"([^\"]+)\".*?\"line\":(\\d+).*");
      assertThat(
              found
                  .lines()
                  .filter(line -> line.contains(rule))
                  .map(line -> first.matcher(line).replaceAll("$1,$2")))
          .as(query)
          .isNotEmpty()
          .containsExactlyInAnyOrderElementsOf(rows);
    }
  }
}
