package gastrace.rules.engine;

/** One line of a finding's proof. {@code time} is on the match's timeline, or NaN. */
public record Evidence(String stream, String path, long line, double time, String note) {}
