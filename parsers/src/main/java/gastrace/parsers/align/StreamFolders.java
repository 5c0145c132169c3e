package gastrace.parsers.align;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.input.Source;
import gastrace.parsers.load.Lane;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Tells apart files of one name, such as each machine's MyGame.log, by the folder that differs. */
public final class StreamFolders {
  /** What the engine adds to the name of an earlier run's log. */
  private static final Pattern BACKUP = Pattern.compile("-backup-[-.\\d]+$");

  private static final Pattern SEPARATOR = Pattern.compile("!?[/\\\\]");

  /**
   * How to name the streams of one file.
   *
   * @param name what takes the place of {@code fileName}
   * @param folder what sets the file apart, by which a filter may ask for it too
   */
  public record Naming(String fileName, String name, String folder) {}

  private final List<String> paths;

  /** Among all the files of the input. */
  private final Map<String, String> folders;

  StreamFolders(List<Lane> lanes) {
    paths = pathsOf(lanes);
    folders = differingFolders(paths);
  }

  private static List<String> pathsOf(List<Lane> lanes) {
    return lanes.stream().map(Lane::path).distinct().toList();
  }

  /** For all matches at once, where a machine's earlier runs need names of their own. */
  Map<String, Naming> ofAll() {
    Map<String, Integer> fileNames = new HashMap<>();
    folders.keySet().forEach(path -> fileNames.merge(Source.nameOf(path), 1, Integer::sum));
    Map<String, String> names = distinctNames(folders);
    Map<String, Naming> namings = new HashMap<>();
    folders.forEach(
        (path, folder) -> {
          String file = Source.nameOf(path);
          String name = requireNonNull(names.get(path));
          namings.put(
              path, new Naming(file, fileNames.getOrDefault(file, 0) > 1 ? name : file, folder));
        });
    return namings;
  }

  /** For one match, in which a machine has the same name whichever of its runs that is. */
  Map<String, Naming> of(List<Lane> match) {
    List<String> own = pathsOf(match);
    Map<String, String> found = differingFolders(own);
    for (String path : own) {
      String folder = folders.get(path);
      if (folder != null && own.stream().filter(other -> isUnder(other, folder)).count() == 1) {
        found.putIfAbsent(path, folder);
      }
    }
    Map<String, String> names = distinctNames(found);
    Map<String, Naming> namings = new HashMap<>();
    found.forEach(
        (path, folder) -> {
          String file = Source.nameOf(path);
          boolean shared = Collections.frequency(found.values(), folder) > 1;
          namings.put(
              path, new Naming(file, shared ? requireNonNull(names.get(path)) : folder, folder));
        });
    return namings;
  }

  /**
   * By path: the folder with a backup's date, or where that is not enough, with the file's name.
   */
  private static Map<String, String> distinctNames(Map<String, String> folders) {
    Map<String, String> names = new HashMap<>();
    folders.forEach((path, folder) -> names.put(path, folder + backupSuffix(path)));
    Map<String, Integer> uses = new HashMap<>();
    names.values().forEach(name -> uses.merge(name, 1, Integer::sum));
    names.replaceAll(
        (path, name) ->
            uses.getOrDefault(name, 0) > 1 ? folders.get(path) + "/" + Source.nameOf(path) : name);
    return names;
  }

  private static boolean isUnder(String path, String folder) {
    return foldersOf(path).contains(foldersOf(folder + "/").get(0));
  }

  /** By path. A file whose namesakes are all in its own folder has none. */
  private static Map<String, String> differingFolders(List<String> paths) {
    Map<String, List<String>> namesakes = new HashMap<>();
    paths.forEach(
        path -> namesakes.computeIfAbsent(stem(path), unused -> new ArrayList<>()).add(path));
    Map<String, String> found = new HashMap<>();
    for (List<String> group : namesakes.values()) {
      Map<String, List<String>> folders = new HashMap<>();
      group.forEach(path -> folders.put(path, foldersOf(path)));
      List<String> common = inAll(folders.values());
      for (String path : group) {
        List<String> own = requireNonNull(folders.get(path));
        common.forEach(own::remove);
        if (!own.isEmpty()) {
          found.put(path, String.join("/", own));
        }
      }
    }
    return found;
  }

  private static List<String> inAll(Collection<List<String>> lists) {
    List<String> common = new ArrayList<>(lists.iterator().next());
    lists.forEach(common::retainAll);
    return common;
  }

  /** An archive counts as a folder, without its extension. */
  private static List<String> foldersOf(String path) {
    List<String> parts = new ArrayList<>(List.of(SEPARATOR.split(path, -1)));
    parts.remove(parts.size() - 1);
    parts.replaceAll(part -> part.replaceFirst("(?i)(?<=.)\\.zip$", ""));
    parts.removeAll(List.of("", ".", "..", "Saved", "Logs"));
    return parts;
  }

  private static String stem(String path) {
    return BACKUP.matcher(Source.nameOf(path)).replaceFirst("");
  }

  private static String backupSuffix(String path) {
    return Source.nameOf(path).substring(stem(path).length());
  }
}
