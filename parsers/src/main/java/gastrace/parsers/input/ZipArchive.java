package gastrace.parsers.input;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** A zip file whose entries are read in place. Their names are only ever labels. */
final class ZipArchive implements Closeable {
  private final ZipFile zip;

  private ZipArchive(File file, int mode) throws IOException {
    try {
      zip = new ZipFile(file, mode, charsetOfNames(file));
    } catch (ZipException e) {
      throw new IOException(
          "the zip is damaged, cut short, encrypted or not deflated (" + e.getMessage() + ")", e);
    }
  }

  static ZipArchive open(Path file) throws IOException {
    return new ZipArchive(file.toFile(), ZipFile.OPEN_READ);
  }

  /** For a zip from a pipe or another archive: its list of entries is at its end. */
  static ZipArchive copyOf(Source.Bytes bytes) throws IOException {
    return new ZipArchive(Spool.toFile(bytes).toFile(), ZipFile.OPEN_READ | ZipFile.OPEN_DELETE);
  }

  /** Windows writes names in the local code page. */
  private static Charset charsetOfNames(File file) throws IOException {
    try {
      new ZipFile(file).close();
      return StandardCharsets.UTF_8;
    } catch (ZipException notUtf8) {
      return StandardCharsets.ISO_8859_1;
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
  private static final class Verified extends CheckedInputStream {
    private final ZipEntry entry;
    private long position;

    Verified(InputStream in, ZipEntry entry) {
      super(in, new CRC32());
      this.entry = entry;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
      int count = super.read(target, offset, length);
      if (count < 0 && getChecksum().getValue() != entry.getCrc()) {
        throw new ZipException("the zip entry is damaged (wrong checksum)");
      }
      position += Math.max(count, 0);
      Expansion.check(entry.getCompressedSize(), position);
      return count;
    }
  }
}
