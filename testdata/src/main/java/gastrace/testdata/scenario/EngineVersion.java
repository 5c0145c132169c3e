package gastrace.testdata.scenario;

import java.util.Comparator;
import java.util.stream.Stream;

/** The engine releases whose prediction code or log wording differ. */
public enum EngineVersion {
  V5_3("5.3.2", 29314046),
  V5_4_1("5.4.1", 33305258),
  V5_4("5.4.4", 35576357),
  V5_5("5.5.4", 40574608),
  V5_6("5.6.1", 44394996),
  V5_7("5.7.1", 48512491);

  private final String number;
  private final int changelist;

  EngineVersion(String number, int changelist) {
    this.number = number;
    this.changelist = changelist;
  }

  public String number() {
    return number;
  }

  /** As the engine prints it at start-up. */
  public String banner() {
    return number + "-" + changelist + "+++UE5+Release-" + number.substring(0, 3);
  }

  public boolean atLeast(EngineVersion other) {
    return compareTo(other) >= 0;
  }

  /** Reads a full number, or {@code 5.4} for the latest patch of that release. */
  public static EngineVersion parse(String text) {
    return Stream.of(values())
        .filter(version -> version.number.equals(text) || version.number.startsWith(text + "."))
        .max(Comparator.naturalOrder())
        .orElseThrow(() -> new IllegalArgumentException("unknown engine version " + text));
  }
}
