package gastrace.parsers.input;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** A zip file whose entries are read in place. Their names are only ever labels. */
final class ZipArchive implements Closeable {
  private final ZipFile zip;

  ZipArchive(Path file) throws IOException {
    zip = open(file);
  }

  private static ZipFile open(Path file) throws IOException {
    try {
      return new ZipFile(file.toFile());
    } catch (ZipException notUtf8) {
      // Windows writes names in the local code page.
      try {
        return new ZipFile(file.toFile(), StandardCharsets.ISO_8859_1);
      } catch (ZipException e) {
        throw new IOException(
            "the zip is damaged, cut short, encrypted or not deflated (" + e.getMessage() + ")", e);
      }
    }
  }

  int size() {
    return zip.size();
  }

  /** The entries that are files, by name. */
  List<? extends ZipEntry> files() throws IOException {
    List<? extends ZipEntry> files;
    try {
      files =
          zip.stream()
              .filter(entry -> !name(entry).endsWith("/"))
              .sorted(Comparator.comparing(ZipArchive::name))
              .toList();
    } catch (IllegalArgumentException e) {
      throw new IOException("the zip's list of entries is damaged", e);
    }
    for (int i = 1; i < files.size(); i++) {
      // ZipFile finds an entry by name, so one of the two would be lost.
      if (files.get(i).getName().equals(files.get(i - 1).getName())) {
        throw new ZipException("the zip has two entries named " + name(files.get(i)));
      }
    }
    return files;
  }

  /** PowerShell's Compress-Archive separates folders with backslashes. */
  static String name(ZipEntry entry) {
    return entry.getName().replace('\\', '/');
  }

  InputStream read(ZipEntry entry) throws IOException {
    return new Verified(zip.getInputStream(entry), entry);
  }

  @Override
  public void close() throws IOException {
    zip.close();
  }

  /** ZipFile itself does not compare the checksum. */
  private static final class Verified extends BlockStream {
    private final ZipEntry entry;
    private final CRC32 checksum = new CRC32();
    private long position;

    Verified(InputStream in, ZipEntry entry) {
      super(in);
      this.entry = entry;
    }

    @Override
    int readBlock(byte[] target, int offset, int length) throws IOException {
      int count = in.read(target, offset, length);
      if (count > 0) {
        checksum.update(target, offset, count);
        position += count;
        Expansion.check(entry.getCompressedSize(), position);
      } else if (checksum.getValue() != entry.getCrc()) {
        throw new ZipException("the zip entry is damaged (wrong checksum)");
      }
      return count;
    }
  }
}
