package gastrace.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.util.function.Predicate;
import org.jline.nativ.Kernel32;
import org.jline.utils.WriterOutputStream;

/** Gives a Windows console characters, for it would read UTF-8 bytes in its own code page. */
final class WindowsConsole extends Writer {
  static final int OUTPUT_HANDLE = -11;
  static final int ERROR_HANDLE = -12;

  private final OutputStream bytes;
  private final Predicate<String> show;

  private WindowsConsole(OutputStream bytes, Predicate<String> show) {
    this.bytes = bytes;
    this.show = show;
  }

  /** Takes UTF-8 for the standard stream with this handle, to which {@code bytes} writes. */
  static OutputStream around(OutputStream bytes, int handle) {
    return around(bytes, text -> show(handle, text));
  }

  /** {@code show} says whether the console took the text. If not, it goes to {@code bytes}. */
  static OutputStream around(OutputStream bytes, Predicate<String> show) {
    return new WriterOutputStream(new WindowsConsole(bytes, show), UTF_8);
  }

  private static boolean show(int handle, String text) {
    try {
      long console = Kernel32.GetStdHandle(handle);
      return Kernel32.WriteConsoleW(console, text.toCharArray(), text.length(), new int[1], 0) != 0;
    } catch (LinkageError nativeLibraryRefused) {
      return false;
    }
  }

  @Override
  public void write(char[] characters, int offset, int length) throws IOException {
    String text = new String(characters, offset, length);
    // ASCII is the same in every code page, and spares most runs the loading of a native library.
    if (text.chars().allMatch(letter -> letter < 0x80) || !show.test(text)) {
      bytes.write(text.getBytes(UTF_8));
    }
  }

  @Override
  public void flush() throws IOException {
    bytes.flush();
  }

  @Override
  public void close() throws IOException {
    bytes.close();
  }
}
