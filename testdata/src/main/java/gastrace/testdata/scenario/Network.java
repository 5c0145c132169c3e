package gastrace.testdata.scenario;

/**
 * The connection between each client and the server.
 *
 * @param roundTripMillis the mean over clients; each has its own, within a quarter of this
 * @param jitterMillis the most that a packet is late
 * @param loss the share of packets lost, in each direction
 * @param skewSeconds the most that a client's wall clock is off
 * @param driftPpm the most that a client's clock runs fast or slow, in parts per million
 */
public record Network(
    int roundTripMillis, int jitterMillis, double loss, double skewSeconds, double driftPpm) {
  public static final Network LAN = new Network(30, 0, 0, 0, 0);
  public static final Network TYPICAL = new Network(120, 20, 0.01, 45, 50);
  public static final Network POOR = new Network(280, 60, 0.05, 4000, 300);

  public Network {
    if (roundTripMillis < 0 || roundTripMillis > 600 || jitterMillis < 0 || jitterMillis > 200) {
      throw new IllegalArgumentException("the round trip must be 0 to 600 ms, jitter 0 to 200 ms");
    }
    if (!(loss >= 0 && loss <= 0.2)) {
      throw new IllegalArgumentException("loss must be 0 to 0.2, not " + loss);
    }
  }
}
