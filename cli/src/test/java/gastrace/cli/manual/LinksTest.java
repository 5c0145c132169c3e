package gastrace.cli.manual;

import static gastrace.cli.manual.Download.CHECKOUT;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Follows every link of the manual, to its file and its heading. */
class LinksTest {
  @TempDir Path folder;

  @Test
  void allWorkInTheCheckout() throws IOException {
    assertThat(broken(CHECKOUT, "README.md", "docs", "testdata")).isEmpty();
  }

  @Test
  void allWorkInTheDownload() throws Exception {
    Download.unpack(folder);
    assertThat(broken(folder, "README.md", "docs")).isEmpty();
  }

  @Test
  void aMissingFileOrHeadingIsNoticed() throws IOException {
    Files.writeString(
        folder.resolve("a.md"),
        "# Is `it` on?\n[1](#is-it-on) [2](a.md#off) ![3](b.png) [4](..) `[5](code)`");
    assertThat(broken(folder, "a.md")).containsExactly("a.md: a.md#off", "a.md: b.png", "a.md: ..");
  }

  @Test
  void theReadmeListsEveryPage() throws IOException {
    List<Path> listed =
        Page.read(CHECKOUT.resolve("README.md")).links().stream()
            .filter(link -> link.startsWith("docs/"))
            .map(CHECKOUT::resolve)
            .toList();
    try (Stream<Path> pages = Files.list(CHECKOUT.resolve("docs"))) {
      assertThat(listed).containsAll(pages.toList());
    }
  }

  private static List<String> broken(Path root, String... parts) throws IOException {
    List<String> broken = new ArrayList<>();
    for (String part : parts) {
      try (Stream<Path> files = Files.walk(root.resolve(part))) {
        for (Path page : files.filter(file -> file.toString().endsWith(".md")).toList()) {
          for (String link : Page.read(page).links()) {
            if (!link.startsWith("https://") && !works(root, page, link)) {
              broken.add(root.relativize(page) + ": " + link);
            }
          }
        }
      }
    }
    return broken;
  }

  private static boolean works(Path root, Path page, String link) throws IOException {
    String[] parts = link.split("#", 2);
    Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]).normalize();
    return target.startsWith(root)
        && Files.exists(target)
        && (parts.length == 1 || Page.read(target).anchors().contains(parts[1]));
  }
}
