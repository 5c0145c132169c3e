package gastrace.rules.engine;

import gastrace.parsers.model.WrongFor;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the occurrences of a finding are added up by.
 *
 * @param clients the streams of the players who were affected; empty if the input does not say
 * @param wrongFor null for a fault of one moment, or where the input cannot time it
 * @param reason the engine's own word for why, such as a rejection's failure tags
 * @param standsForMore whether its rule reports no later occurrence
 */
public record Impact(
    List<String> clients,
    @Nullable WrongFor wrongFor,
    @Nullable String reason,
    boolean standsForMore) {}
