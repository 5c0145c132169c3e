package gastrace.testdata;

import gastrace.testdata.scenario.Truth;
import java.nio.file.Path;
import java.util.List;

/**
 * A finished match.
 *
 * @param files in the order of their opening, so the server's first
 * @param clientKeys how many keys the clients made, whether or not the chosen form shows them
 */
public record Outcome(List<Path> files, List<Truth> truths, long clientKeys) {}
