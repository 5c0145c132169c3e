package gastrace.cli.extract;

import gastrace.parsers.event.Side;
import gastrace.rules.engine.Finding;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * One cut as it was written, and what checking it found.
 *
 * @param sides by entry, the sides that the user gave and the files may not show
 * @param surviving the input's findings that the extract gives too
 * @param added the extract's errors and warnings that the input does not give
 */
public record Extract(
    List<Window> windows,
    List<Part> parts,
    boolean redacted,
    Map<String, Side> sides,
    Set<Finding> surviving,
    List<Finding> added) {}
