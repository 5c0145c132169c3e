package gastrace.cli.manual;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A Markdown file, as far as the manual's tests need to read it. */
record Page(String text) {
  private static final Pattern FENCED = Pattern.compile("(?ms)^```(\\w*)([^\n]*)\n(.*?)^```$");
  private static final Pattern SPAN = Pattern.compile("`([^`]+)`");

  /** A fenced block. {@code options} is what follows the language, such as {@code exit=1}. */
  record Block(String language, String options, String body) {
    Optional<String> option(String name) {
      return found(Pattern.compile(name + "=(\\S+)"), options).findFirst();
    }
  }

  static Page read(Path file) throws IOException {
    return new Page(Files.readString(file).replace("\r", ""));
  }

  List<Block> blocks() {
    return FENCED
        .matcher(text)
        .results()
        .map(block -> new Block(block.group(1), block.group(2), block.group(3)))
        .toList();
  }

  /** Everything outside the fenced blocks. */
  String prose() {
    return FENCED.matcher(text).replaceAll("");
  }

  /** The code in backticks within the prose. */
  List<String> spans() {
    return found(SPAN, prose()).toList();
  }

  /** The targets of links and images. */
  List<String> links() {
    return found(Pattern.compile("]\\(([^)]+)\\)"), SPAN.matcher(prose()).replaceAll("")).toList();
  }

  /** The headings, as GitHub spells them in a link. */
  List<String> anchors() {
    return found(Pattern.compile("(?m)^#+ (.*)"), prose())
        .map(title -> title.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-'))
        .toList();
  }

  static Stream<String> found(Pattern pattern, String text) {
    return pattern.matcher(text).results().map(match -> match.group(1));
  }
}
