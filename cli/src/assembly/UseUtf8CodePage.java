import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Makes a java.exe ask Windows for the UTF-8 code page. Otherwise each letter outside the system's
 * code page becomes a question mark: Java cannot start in such a folder, and in an argument the
 * question marks are wildcards that may match the wrong file.
 */
final class UseUtf8CodePage {
  /** They are for sharp windows on dense screens, and gastrace has no window. */
  private static final Pattern OLD_SETTINGS =
      Pattern.compile("(?s)<asmv3:windowsSettings.*?</asmv3:windowsSettings>");

  private static final String NEW_SETTINGS =
      "<asmv3:windowsSettings><activeCodePage"
          + " xmlns=\"http://schemas.microsoft.com/SMI/2019/WindowsSettings\">UTF-8"
          + "</activeCodePage></asmv3:windowsSettings>";

  // Offsets in a 64-bit executable: the first from its start, the others from its PE header.
  private static final int PE_HEADER_POINTER = 0x3c;
  private static final int CHECKSUM = 88;
  private static final int SIGNATURE_POINTER = 168;

  public static void main(String[] arguments) throws IOException {
    Path file = Path.of(arguments[0]);
    byte[] program = Files.readAllBytes(file);
    Matcher old = OLD_SETTINGS.matcher(new String(program, ISO_8859_1));
    if (!old.find() || old.group().length() < NEW_SETTINGS.length()) {
      System.err.println(file + ": its manifest has no room for a code page. Use another JDK");
      System.exit(1);
    }
    // Padded to the old length, so that nothing else in the file moves.
    Arrays.fill(program, old.start(), old.end(), (byte) ' ');
    ByteBuffer.wrap(program).put(old.start(), NEW_SETTINGS.getBytes(ISO_8859_1));
    Files.write(file, withoutSignature(program));
  }

  /** The vendor's signature no longer holds, and a broken one looks like tampering. */
  private static byte[] withoutSignature(byte[] program) {
    ByteBuffer fields = ByteBuffer.wrap(program).order(ByteOrder.LITTLE_ENDIAN);
    int header = fields.getInt(PE_HEADER_POINTER);
    int signature = fields.getInt(header + SIGNATURE_POINTER);
    fields.putInt(header + CHECKSUM, 0).putLong(header + SIGNATURE_POINTER, 0);
    return signature == 0 ? program : Arrays.copyOf(program, signature);
  }
}
