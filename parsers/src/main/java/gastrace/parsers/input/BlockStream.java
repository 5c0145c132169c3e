package gastrace.parsers.input;

import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;

/** A stream over another that only has to say how a non-empty block is read. */
abstract class BlockStream extends InputStream {
  final InputStream in;

  BlockStream(InputStream in) {
    this.in = in;
  }

  /** Reads at least one byte, or returns -1 at the end. */
  abstract int readBlock(byte[] target, int offset, int length) throws IOException;

  @Override
  public final int read() throws IOException {
    byte[] one = new byte[1];
    return readBlock(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public final int read(byte[] target, int offset, int length) throws IOException {
    Objects.checkFromIndexSize(offset, length, target.length);
    return length == 0 ? 0 : readBlock(target, offset, length);
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
