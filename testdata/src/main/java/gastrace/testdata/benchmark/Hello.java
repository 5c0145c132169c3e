package gastrace.testdata.benchmark;

/** The least that a Java program can do: the peer for start-up. */
public final class Hello {
  private Hello() {}

  public static void main(String[] args) {
    System.out.println("Hello");
  }
}
