package gastrace.parsers.model;

import static org.assertj.core.api.Assertions.assertThat;

import gastrace.parsers.align.Plan;
import gastrace.parsers.align.Replay;
import gastrace.parsers.align.StreamNames;
import gastrace.parsers.input.Source;
import gastrace.parsers.ledger.Match;
import gastrace.parsers.load.Overrides;
import gastrace.parsers.load.Trace;
import gastrace.testdata.script.Scripted;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * A {@link Scripted} trace, replayed through the decoders and the merge into a model. The round
 * trip is 0.2 s, so with the default margin state settles in 1.2 s.
 */
public final class Played extends Scripted<Played> {
  private double margin = 1;

  private Played(String text, boolean logs) {
    super(text, logs);
  }

  public static Played capture(String text) {
    return new Played(text, false);
  }

  public static Played logs(String text) {
    return new Played(text, true);
  }

  @Override
  protected Played self() {
    return this;
  }

  public Played margin(double seconds) {
    margin = seconds;
    return this;
  }

  /** The topic's records, in the order of their publication. */
  public <R> List<R> records(Topic<R> topic) {
    List<R> records = new ArrayList<>();
    replay(model -> model.on(topic, records::add));
    return records;
  }

  /** Lets {@code subscriber} subscribe, and plays the match to its end. */
  public Match replay(Consumer<Model> subscriber) {
    List<Source> sources = new ArrayList<>();
    files().forEach((name, content) -> sources.add(Source.of(name, content)));
    Match match = new Match(1, 1, margin);
    subscriber.accept(new Model(match, Tolerance.DEFAULT));
    try (Trace trace = new Trace(sources, Overrides.NONE)) {
      Plan plan = trace.read(Plan::of);
      assertThat(plan.matches()).as("matches").hasSize(1);
      Replay.run(plan.matches().get(0), new StreamNames(), match);
      match.finish();
      assertThat(trace.tallies())
          .as("lines that were not understood")
          .allSatisfy(input -> assertThat(input.malformedSamples()).isEmpty())
          .allSatisfy(input -> assertThat(input.unrecognisedSamples()).isEmpty());
    }
    return match;
  }
}
