package gastrace.rules.engine;

import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/** A rule's figures for each subject, over all the matches of an analysis. */
public final class BySubject<T> {
  /** Bounds the table on a trace whose names never repeat. */
  private static final int MAX_SUBJECTS = 10_000;

  private final Map<String, T> figures = new HashMap<>();
  private final Supplier<T> blank;

  public BySubject(Supplier<T> blank) {
    this.blank = blank;
  }

  /** Past the bound, a new subject gets figures that are not kept. */
  public T of(String subject) {
    T known = figures.get(subject);
    if (known == null) {
      known = blank.get();
      if (figures.size() < MAX_SUBJECTS) {
        figures.put(subject, known);
      }
    }
    return known;
  }

  /** One sentence for each subject. */
  public Map<String, String> describe(BiFunction<String, T, String> sentence) {
    Map<String, String> sentences = new TreeMap<>();
    figures.forEach((subject, each) -> sentences.put(subject, sentence.apply(subject, each)));
    return sentences;
  }
}
