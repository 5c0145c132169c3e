package gastrace.cli.follow;

import gastrace.parsers.event.Tally;
import java.util.List;

/**
 * How far the following has come.
 *
 * @param inPlay what the logs have shown whose process began to play a moment ago; each comes once
 */
public record Progress(int inputs, long lines, List<Tally> inPlay) {}
