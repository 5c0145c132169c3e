package gastrace.cli.gate;

import gastrace.rules.engine.Finding;

/**
 * An occurrence as reports show it.
 *
 * @param finding with the severity that the config gives it
 * @param baselined whether the baseline covers it, so that it cannot fail the run
 */
public record Reported(Finding finding, boolean baselined) {}
