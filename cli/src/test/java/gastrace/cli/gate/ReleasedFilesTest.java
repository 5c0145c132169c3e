package gastrace.cli.gate;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Files that version 0.1.0 wrote or read still open whole, and its report loses no field. */
class ReleasedFilesTest {
  private static final Path RELEASED = Path.of("../testdata/released");
  private static final Path CAPTURE = RELEASED.resolve("capture.jsonl");

  private static Check released() throws IOException {
    return new Check(0, Files.readString(RELEASED.resolve("report.json")), "");
  }

  private static Check today() {
    return Check.of(
        CAPTURE,
        "--select",
        "all",
        "--format",
        "json",
        "--config",
        RELEASED.resolve("config.json"),
        "--baseline",
        RELEASED.resolve("baseline.json"));
  }

  private static Set<String> fields(Map<String, String> values) {
    return values.keySet().stream()
        .map(pointer -> pointer.replaceAll("/\\d+", "/*"))
        .collect(Collectors.toSet());
  }

  private static void assertSame(String... pointers) throws IOException {
    Check today = today();
    for (String pointer : pointers) {
      List<String> before = released().json(pointer);
      assertThat(today.json(pointer))
          .as(pointer)
          .isNotEmpty()
          .containsExactlyInAnyOrderElementsOf(before);
    }
  }

  @Test
  void everyLineOfItsCaptureIsUnderstood() throws IOException {
    assertSame("/inputs/*/(lines|events|unrecognised|malformed|side|engine)", "/keys/.+");
  }

  @Test
  void itsBaselineStillNamesTheSameFindings() throws IOException {
    assertSame("/findings/*/(rule|subject|cause)");
    assertThat(today().json("/stale/*/rule")).isEqualTo(released().json("/stale/*/rule"));
  }

  /** A warning may have become an error since, which an entry rightly does not cover. */
  @Test
  void itsBaselineStillCoversItsErrors() {
    String errors = "orphaned-key,double-played-cue,can-apply-divergence";
    Path baseline = RELEASED.resolve("baseline.json");
    assertThat(Check.of(CAPTURE, "--select", errors).exit()).isEqualTo(1);
    assertThat(Check.of(CAPTURE, "--select", errors, "--baseline", baseline).exit()).isZero();
  }

  @Test
  void itsConfigStillApplies() throws IOException {
    assertSame("/exempted", "/budgets/*/(name|state)");
  }

  @Test
  void everyFieldOfItsReportIsStillWritten() throws IOException {
    assertThat(fields(today().json())).containsAll(fields(released().json()));
  }
}
