package gastrace.cli.manual;

import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/** The unpacked archive, laid out from its descriptor, without the files that the build makes. */
final class Download {
  static final Path CHECKOUT = Path.of("..").toAbsolutePath().normalize();

  private Download() {}

  static void unpack(Path folder) throws Exception {
    Element assembly =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(CHECKOUT.resolve("cli/src/assembly/archive.xml").toFile())
            .getDocumentElement();
    for (Element file : all(assembly, "file")) {
      Path source = path(file, "source");
      if (!isBuilt(source)) {
        copy(source, folder.resolve(text(file, "outputDirectory")).resolve(source.getFileName()));
      }
    }
    for (Element set : all(assembly, "fileSet")) {
      Path source = path(set, "directory");
      if (!isBuilt(source)) {
        for (Element include : all(set, "include")) {
          copy(source, include.getTextContent(), folder.resolve(text(set, "outputDirectory")));
        }
      }
    }
  }

  /** Copies the files whose paths within {@code from} match. */
  static void copy(Path from, String glob, Path to) throws IOException {
    var wanted = FileSystems.getDefault().getPathMatcher("glob:" + glob);
    try (Stream<Path> files = Files.walk(from.resolve(glob.replaceFirst("[^/]*\\*.*", "")))) {
      for (Path file : files.filter(Files::isRegularFile).map(from::relativize).toList()) {
        if (wanted.matches(file)) {
          copy(from.resolve(file), to.resolve(file));
        }
      }
    }
  }

  static void copy(Path file, Path to) throws IOException {
    Files.createDirectories(to.normalize().getParent());
    Files.copy(file, to.normalize());
  }

  private static boolean isBuilt(Path source) {
    return source.startsWith(CHECKOUT.resolve("cli/target"));
  }

  private static Path path(Element parent, String name) {
    return CHECKOUT
        .resolve(
            text(parent, name)
                .replace("${project.basedir}", "cli")
                .replace("${project.build.directory}", "cli/target"))
        .normalize();
  }

  private static String text(Element parent, String name) {
    return all(parent, name).get(0).getTextContent();
  }

  private static List<Element> all(Element parent, String name) {
    NodeList nodes = parent.getElementsByTagName(name);
    return IntStream.range(0, nodes.getLength()).mapToObj(i -> (Element) nodes.item(i)).toList();
  }
}
