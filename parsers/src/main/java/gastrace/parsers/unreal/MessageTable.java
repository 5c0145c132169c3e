package gastrace.parsers.unreal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Every known wording of the ability system's messages, from {@code messages.tsv}. */
final class MessageTable {
  static final MessageTable KNOWN = new MessageTable();

  private final List<Wording> all = new ArrayList<>();
  private final Wording[][] byFirstByte = new Wording[256][];
  private final Wording[] startingWithHole;

  private MessageTable() {
    try (InputStream in = requireNonNull(MessageTable.class.getResourceAsStream("messages.tsv"))) {
      String[] rows = new String(in.readAllBytes(), UTF_8).split("\n", -1);
      for (int i = 1; i < rows.length; i++) {
        if (!rows[i].isBlank()) {
          all.add(new Wording(rows[i].strip()));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Arrays.fill(byFirstByte, new Wording[0]);
    Wording[] open = new Wording[0];
    for (Wording wording : all) {
      int first = wording.firstByte();
      if (first < 0) {
        open = with(open, wording);
      } else {
        byFirstByte[first] = with(byFirstByte[first], wording);
      }
    }
    startingWithHole = open;
  }

  private static Wording[] with(Wording[] wordings, Wording last) {
    Wording[] longer = Arrays.copyOf(wordings, wordings.length + 1);
    longer[wordings.length] = last;
    return longer;
  }

  /** In the table's order, which puts the frequent and the more specific first. */
  Wording[] startingWith(byte first) {
    return byFirstByte[first & 0xFF];
  }

  Wording[] startingWithHole() {
    return startingWithHole;
  }

  List<Wording> all() {
    return all;
  }
}
