package gastrace.parsers.model.cue;

import gastrace.parsers.event.Fact;
import gastrace.parsers.ledger.Step;
import org.jspecify.annotations.Nullable;

/**
 * One play of a cue, and how it came about.
 *
 * @param own whether the client made it itself, ahead of the server
 * @param carrier the effect of the same frame that played it
 */
public record CueDelivery(Step step, Fact.CuePlayed played, boolean own, @Nullable Step carrier) {}
